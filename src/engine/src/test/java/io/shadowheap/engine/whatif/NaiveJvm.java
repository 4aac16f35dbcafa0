package io.shadowheap.engine.whatif;

import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.WalkEnded;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;

/** A generational collector that follows every object, each with a lifetime of its own. It allocates a megabyte a millisecond. */
final class NaiveJvm {
    static final long MB = 1 << 20;
    static final long HEAP = 4096 * MB;

    private static final long OBJECT_BYTES = 16 << 10;
    private static final long ALLOCATED_MB = 12_000;
    private static final long MB_PER_WALK = 1000;

    final List<JvmCollection> collections = new ArrayList<>();
    final List<Evidence.Walk> walks = new ArrayList<>();
    final List<Evidence.Marking> markings = new ArrayList<>();
    long copiedBytes;
    long promotedBytes;
    double pauseMillis;

    private final long youngMb;
    private final List<Thing> old = new ArrayList<>();
    private List<Thing> young = new ArrayList<>();
    private long[] bytesByAge = new long[15];

    private static final class Thing {
        double born;
        double dies;
        int age;
    }

    /** @param lifetime in megabytes allocated */
    NaiveJvm(long youngMb, ToDoubleFunction<Random> lifetime) {
        this.youngMb = youngMb;
        var random = new Random(1);
        long eden = 0;
        for (long bytes = 0; bytes < ALLOCATED_MB * MB; bytes += OBJECT_BYTES) {
            double now = (double) bytes / MB;
            if (eden == (youngMb - (survivorBytes() + MB - 1) / MB) * MB) {
                collect(now, eden);
                eden = 0;
            }
            if (bytes > 0 && bytes % (MB_PER_WALK * MB) == 0) {
                walk(now);
            }
            var thing = new Thing();
            thing.born = now;
            thing.dies = now + lifetime.applyAsDouble(random);
            if (thing.dies > now) {
                young.add(thing);
            }
            eden += OBJECT_BYTES;
        }
    }

    Evidence evidence(boolean withWalks) {
        var jvm = new JvmDescribed("17", 17, "G1", HEAP, MB, 200.0, 15, 8, List.of());
        return new Evidence(
                jvm,
                collections,
                withWalks ? walks : List.of(),
                withWalks ? markings : List.of(),
                List.of(),
                List.of(),
                List.of(),
                false);
    }

    private long survivorBytes() {
        return Arrays.stream(bytesByAge).sum();
    }

    private void collect(double now, long eden) {
        long room = (youngMb + 7) / 8 * MB;
        int threshold = 1;
        for (long sum = bytesByAge[0]; threshold < 15 && sum <= room / 2; threshold++) {
            sum += bytesByAge[threshold];
        }
        var before = occupancy(eden);
        List<Thing> alive =
                new ArrayList<>(young.stream().filter(thing -> thing.dies > now).toList());
        Collections.shuffle(alive, new Random(collections.size()));
        young = new ArrayList<>();
        bytesByAge = new long[15];
        for (Thing thing : alive) {
            if (thing.age < threshold && (young.size() + 1) * OBJECT_BYTES <= room) {
                bytesByAge[thing.age++] += OBJECT_BYTES;
                young.add(thing);
            } else {
                old.add(thing);
                promotedBytes += OBJECT_BYTES;
            }
        }
        copiedBytes += alive.size() * OBJECT_BYTES;
        double copying = 0.8 * alive.size() * OBJECT_BYTES / MB;
        double millis = 1 + copying;
        collections.add(new JvmCollection(
                collections.size(),
                JvmCollection.Kind.YOUNG,
                "G1New",
                "G1 Evacuation Pause",
                micros(now),
                millis,
                millis,
                millis,
                before,
                occupancy(0),
                threshold,
                false,
                Arrays.stream(bytesByAge).boxed().toList(),
                List.of(new JvmCollection.Phase("Evacuate Collection Set", 1, false, copying)),
                List.of()));
        pauseMillis += millis;
    }

    private long micros(double now) {
        return Math.round((now + pauseMillis) * 1000);
    }

    private JvmCollection.Occupancy occupancy(long eden) {
        long oldBytes = old.size() * OBJECT_BYTES;
        return new JvmCollection.Occupancy(
                eden + survivorBytes() + oldBytes, HEAP, eden, survivorBytes(), oldBytes, null);
    }

    /** Samples one object in sixteen. */
    private void walk(double now) {
        List<Thing> alive = new ArrayList<>(young);
        alive.addAll(old);
        alive.removeIf(thing -> thing.dies <= now);
        var bands = new ArrayList<WalkEnded.Reached>();
        double share = now / (now + pauseMillis);
        for (double from = 0, to = 30; from * share < now; from = to, to *= Math.sqrt(2)) {
            double newest = now - from * share;
            double oldest = now - to * share;
            int samples = (int) alive.stream()
                    .filter(thing ->
                            thing.born > oldest && thing.born <= newest && Math.round(thing.born * 64) % 16 == 0)
                    .count();
            bands.add(new WalkEnded.Reached(Math.round(to * 1000), samples * 16 * OBJECT_BYTES, samples));
        }
        walks.add(new Evidence.Walk(micros(now), new WalkEnded(alive.size(), 0, 0, null, null, bands)));
        markings.add(new Evidence.Marking(micros(now), alive.size() * OBJECT_BYTES));
    }
}
