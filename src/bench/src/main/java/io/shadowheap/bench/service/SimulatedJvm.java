package io.shadowheap.bench.service;

import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.Heartbeat;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmCollection.Occupancy;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import io.shadowheap.events.SiteDefined;
import io.shadowheap.events.StackFrame;
import io.shadowheap.events.WalkEnded;
import io.shadowheap.events.WalkStarted;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * What the agent would send of a JVM that has a young collection each second, and a leak.
 *
 * @param ballastRegions regions of a megabyte that stay full
 */
record SimulatedJvm(String name, int seconds, int walks, int classes, int ballastRegions) {
    private static final long MEGABYTE = 1 << 20;
    private static final int HEARTBEAT_SECONDS = 10;
    private static final int STACK_DEPTH = 12;
    private static final int STATICS = 1;
    private static final int ARRAY = 2;
    private static final int FIRST_CLASS = 3;
    private static final long ROOT = 1;
    private static final long LEAK = 2;
    private static final long BALLAST = 3;

    void emit(EventSink sink) {
        var random = new Random(seconds);
        sink.event(new RunStarted(name, RunStarted.Source.AGENT, Map.of("version", "1." + walks), 1_700_000_000_000L));
        sink.event(new JvmDescribed("17", 17, "G1", 16L << 30, MEGABYTE, 200.0, 15, 8, List.of()));
        define(sink);
        int ballast = classes + ballastRegions * 4;
        int walk = 0;
        for (int second = 0; second < seconds; second++) {
            sink.clock(second * 1_000_000L);
            sink.allocationSeen(FIRST_CLASS + second % classes, 1 + second % classes, 64 * MEGABYTE);
            sink.event(collection(second, random));
            if (second % HEARTBEAT_SECONDS == 0) {
                long heap = 512 * MEGABYTE;
                sink.event(new Heartbeat(
                        heap / 2,
                        heap,
                        second * 64 * MEGABYTE,
                        heap + random.nextInt(1 << 20),
                        null,
                        null,
                        40 * MEGABYTE,
                        null,
                        MEGABYTE,
                        null,
                        40,
                        8 * MEGABYTE,
                        null));
            }
            if (second % (seconds / walks) == 0 && walk < walks) {
                sink.event(new WalkStarted(walk == 0));
                if (walk == 0) {
                    baseline(sink, ballast);
                }
                long leaked = BALLAST + 1 + ballast + walk;
                sink.found(leaked, FIRST_CLASS, MEGABYTE / 8, 0);
                sink.stored(LEAK, walk++, leaked);
                sink.event(new WalkEnded(leaked, 100, 20, (ballastRegions + 256) * MEGABYTE, null, List.of()));
            }
        }
        sink.event(new RunEnded());
    }

    private void define(EventSink sink) {
        sink.event(new ClassDefined(
                STATICS, "java.lang.Class", ClassDefined.Kind.INSTANCE, List.of("leak", "ballast"), "shop.Shop", 0, 0));
        sink.event(ClassDefined.of(ARRAY, "java.lang.Object[]", ClassDefined.Kind.ARRAY));
        for (int type = 0; type < classes; type++) {
            int line = type + 1;
            sink.event(ClassDefined.of(FIRST_CLASS + type, "com.acme.shop.Type" + type, ClassDefined.Kind.INSTANCE));
            sink.event(new SiteDefined(
                    line,
                    IntStream.range(0, STACK_DEPTH)
                            .mapToObj(
                                    depth -> new StackFrame("com.acme.shop.Layer" + depth, "call", 1 + (line >> depth)))
                            .toList()));
        }
    }

    private void baseline(EventSink sink, int ballast) {
        sink.found(ROOT, STATICS, 128, 2);
        sink.root(1, RootKind.SYSTEM_CLASS, ROOT, 0, -1);
        sink.found(LEAK, ARRAY, 16 + 4L * walks, walks);
        sink.found(BALLAST, ARRAY, 16 + 4L * ballast, ballast);
        sink.slots(ROOT, 0, new long[] {LEAK, BALLAST}, 2);
        for (int slot = 0; slot < ballast; slot++) {
            sink.found(BALLAST + 1 + slot, FIRST_CLASS + slot % classes, slot < classes ? 64 : MEGABYTE / 4, 0);
            sink.stored(BALLAST, slot, BALLAST + 1 + slot);
        }
    }

    private static JvmCollection collection(int second, Random random) {
        double millis = 5 * Math.exp(random.nextGaussian() / 2);
        long eden = 64 * MEGABYTE;
        long survivors = MEGABYTE + random.nextInt(1 << 20);
        long old = 200 * MEGABYTE + second * 100L;
        return new JvmCollection(
                second,
                JvmCollection.Kind.YOUNG,
                "G1New",
                "G1 Evacuation Pause",
                second * 1_000_000L,
                millis,
                millis,
                millis,
                new Occupancy(eden + survivors + old, 8 * eden, eden, survivors, old, null),
                new Occupancy(survivors + old + 100, 8 * eden, 0L, survivors, old + 100, null),
                15,
                false,
                List.of(survivors),
                List.of(new JvmCollection.Phase("Evacuate Collection Set", 1, false, millis)),
                List.of());
    }
}
