package io.shadowheap.events.generate;

import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.ClassDefined.Kind;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.Heartbeat;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmCollection.Occupancy;
import io.shadowheap.events.JvmCollection.Phase;
import io.shadowheap.events.JvmCollection.References;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.RunStarted;
import io.shadowheap.events.SiteDefined;
import io.shadowheap.events.StackFrame;
import io.shadowheap.events.WalkEnded;
import io.shadowheap.events.WalkStarted;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * What an agent would send of a steady application with a 2 GB heap: a baseline, then each second a young collection
 * with its samples and a heartbeat, and every 30 seconds a walk in which a hundredth of the entries have new values.
 *
 * <pre>
 * root → Object[] → Object[1024] → Entry → String → byte[]
 *                                        → a value, of one of 2,000 classes
 *                                        → a random other Entry
 * </pre>
 *
 * The same seed gives the same events.
 */
public final class WalkedRunGenerator {
    public static final int SECONDS_PER_WALK = 30;

    private static final long HEAP_BYTES = 2L << 30;
    private static final long REGION_BYTES = 1 << 20;
    private static final int ENTRIES_PER_TABLE = 1024;
    private static final int OBJECTS_PER_ENTRY = 4;
    private static final int VALUE_CLASSES = 2000;
    private static final int SITES = 100;
    private static final int SAMPLES_PER_SECOND = 200;
    private static final int SURVIVORS_PER_SECOND = 10;
    private static final long SAMPLE_BYTES = REGION_BYTES / 4;
    private static final long EDEN_BYTES = SAMPLES_PER_SECOND * SAMPLE_BYTES;

    private static final int TABLE = 1;
    private static final int ENTRY = 2;
    private static final int STRING = 3;
    private static final int BYTES = 4;
    private static final int FIRST_VALUE_CLASS = 5;

    private final SplittableRandom random;
    private final EventSink sink;
    private final long liveBytes;
    private final int tables;
    private final int[] valueIdByEntry;

    /** The ids that the walk before forgot, for the next one's new values. */
    private final int[] spareIds;

    private long second;
    private long lastSampleId;

    /** @param liveBytes about what the objects take in the imagined JVM */
    public WalkedRunGenerator(long seed, int objects, long liveBytes, EventSink sink) {
        this.random = new SplittableRandom(seed);
        this.sink = sink;
        this.liveBytes = liveBytes;
        valueIdByEntry = new int[objects / OBJECTS_PER_ENTRY];
        tables = (valueIdByEntry.length + ENTRIES_PER_TABLE - 1) / ENTRIES_PER_TABLE;
        int firstSpare = entryId(valueIdByEntry.length);
        spareIds = IntStream.range(firstSpare, firstSpare + valueIdByEntry.length / 100)
                .toArray();
    }

    /** The run's start, its definitions and its baseline. */
    public void start(String name, long startEpochMillis) {
        sink.event(new RunStarted(name, RunStarted.Source.AGENT, Map.of(), startEpochMillis));
        sink.event(new JvmDescribed("17", 17, "G1", HEAP_BYTES, REGION_BYTES, 200.0, 15, 8, List.of("-Xmx2g")));
        define();
        sink.event(new WalkStarted(true));
        sink.found(1, TABLE, 16 + 4L * tables, tables);
        sink.root(1, RootKind.CLASS_LOADER, 1, EventSink.UNKNOWN, -1);
        for (int table = 0; table < tables; table++) {
            sink.found(2 + table, TABLE, 16 + 4 * ENTRIES_PER_TABLE, ENTRIES_PER_TABLE);
            sink.stored(1, table, 2 + table);
        }
        long[] targets = new long[3];
        long meanPayloadBytes = Math.max(8, liveBytes / valueIdByEntry.length - 100);
        for (int entry = 0; entry < valueIdByEntry.length; entry++) {
            int id = entryId(entry);
            valueIdByEntry[entry] = id + 3;
            sink.found(id, ENTRY, 24, targets.length);
            sink.found(id + 1, STRING, 24, 1);
            sink.found(id + 2, BYTES, 16 + (random.nextLong(2 * meanPayloadBytes) & -8), 0);
            foundValue(id + 3);
            targets[0] = id + 1;
            targets[1] = id + 3;
            targets[2] = entryId(random.nextInt(valueIdByEntry.length));
            sink.slots(id, 0, targets, targets.length);
            sink.stored(id + 1, 0, id + 2);
            sink.stored(2 + entry / ENTRIES_PER_TABLE, entry % ENTRIES_PER_TABLE, id);
        }
        endWalk();
    }

    /** The next second of the run. */
    public void tick() {
        long micros = ++second * 1_000_000;
        sink.clock(micros - 500_000);
        sample();
        sink.event(collection(micros - 100_000));
        if (second % SECONDS_PER_WALK == 0) {
            walk();
        }
        sink.clock(micros);
        long used = liveBytes + random.nextLong(EDEN_BYTES);
        sink.event(new Heartbeat(
                used,
                HEAP_BYTES,
                second * EDEN_BYTES,
                HEAP_BYTES + (200 << 20),
                null,
                null,
                80L << 20,
                null,
                8L << 20,
                HEAP_BYTES,
                40,
                23L * OBJECTS_PER_ENTRY * valueIdByEntry.length,
                null));
    }

    private void define() {
        sink.event(ClassDefined.of(TABLE, "java.lang.Object[]", Kind.ARRAY));
        sink.event(ClassDefined.of(ENTRY, "com.acme.Entry", Kind.INSTANCE, "key", "value", "related"));
        sink.event(ClassDefined.of(STRING, "java.lang.String", Kind.INSTANCE, "value"));
        sink.event(ClassDefined.of(BYTES, "byte[]", Kind.ARRAY));
        for (int type = 0; type < VALUE_CLASSES; type++) {
            sink.event(ClassDefined.of(FIRST_VALUE_CLASS + type, "com.acme.model.Value" + type, Kind.INSTANCE));
        }
        for (int site = 1; site <= SITES; site++) {
            sink.event(new SiteDefined(
                    site,
                    List.of(
                            new StackFrame("com.acme.Handler" + site, "serve", site),
                            new StackFrame("com.acme.Server", "run", 7))));
        }
    }

    /** The last few of each second's samples survive one collection. */
    private void sample() {
        for (long id = Math.max(0, lastSampleId - SURVIVORS_PER_SECOND) + 1; id <= lastSampleId; id++) {
            sink.sampleDied(id);
        }
        for (int left = SAMPLES_PER_SECOND; left > 0; left--) {
            int site = 1 + random.nextInt(SITES);
            sink.sampled(++lastSampleId, FIRST_VALUE_CLASS + site, site, SAMPLE_BYTES);
            if (left > SURVIVORS_PER_SECOND) {
                sink.sampleDied(lastSampleId);
            }
        }
    }

    private JvmCollection collection(long startMicros) {
        double millis = 2 + 8 * random.nextDouble();
        long survived = SURVIVORS_PER_SECOND * SAMPLE_BYTES + random.nextLong(SAMPLE_BYTES);
        return new JvmCollection(
                second,
                JvmCollection.Kind.YOUNG,
                "G1New",
                "G1 Evacuation Pause",
                startMicros,
                millis,
                millis,
                millis,
                new Occupancy(liveBytes + EDEN_BYTES + survived, HEAP_BYTES, EDEN_BYTES, survived, liveBytes, null),
                new Occupancy(liveBytes + survived, HEAP_BYTES, 0L, survived, liveBytes, null),
                15,
                false,
                List.of(survived),
                List.of(
                        new Phase("GC Pause", 0, false, millis),
                        new Phase("Reconsider SoftReferences", 1, false, millis / 90),
                        new Phase("Notify Soft/WeakReferences", 1, false, millis / 70),
                        new Phase("Notify and keep alive finalizable", 1, false, millis / 50),
                        new Phase("Notify PhantomReferences", 1, false, millis / 30)),
                List.of(
                        new References(Kind.SOFT_REFERENCE, 0),
                        new References(Kind.WEAK_REFERENCE, random.nextInt(500)),
                        new References(Kind.FINAL_REFERENCE, 0),
                        new References(Kind.PHANTOM_REFERENCE, random.nextInt(50))));
    }

    private void walk() {
        sink.event(new WalkStarted(false));
        for (int change = 0; change < spareIds.length; change++) {
            int entry = 100 * change + random.nextInt(100);
            int oldId = valueIdByEntry[entry];
            foundValue(spareIds[change]);
            sink.stored(entryId(entry), 1, spareIds[change]);
            sink.forgotten(oldId);
            valueIdByEntry[entry] = spareIds[change];
            spareIds[change] = oldId;
        }
        endWalk();
    }

    /** As in real heaps, a few classes have most of the instances. */
    private void foundValue(int id) {
        int type = (int) Math.pow(VALUE_CLASSES + 1, random.nextDouble()) - 1;
        sink.found(id, FIRST_VALUE_CLASS + type, 16 + 8 * (type % 8), 0);
    }

    private void endWalk() {
        sink.event(new WalkEnded(entryId(valueIdByEntry.length) - 1, 1500, 1500, liveBytes, null, List.of()));
    }

    private int entryId(int entry) {
        return 2 + tables + OBJECTS_PER_ENTRY * entry;
    }
}
