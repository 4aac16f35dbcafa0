package io.shadowheap.agent.sample;

import io.shadowheap.agent.jvm.HostJvm;
import io.shadowheap.events.JvmCollection;
import java.lang.management.GarbageCollectorMXBean;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** What the collectors' counters alone tell of each collection: at once, and on a runtime without JFR. */
final class CountedCollections {
    private static final Set<String> YOUNG = Set.of("G1 Young Generation", "PS Scavenge", "Copy");

    private final List<GarbageCollectorMXBean> collectors;
    private final boolean concurrent;
    private final long[] toldCounts;
    private final double[] toldMillis;
    private long nextId;

    CountedCollections(HostJvm jvm) {
        collectors = jvm.collectors();
        concurrent = jvm.movesConcurrently();
        toldCounts = collectors.stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .toArray();
        toldMillis = collectors.stream()
                .mapToDouble(GarbageCollectorMXBean::getCollectionTime)
                .toArray();
    }

    long total() {
        return Arrays.stream(toldCounts).sum();
    }

    /** Call once for each collection that has ended. Those noticed together share their time equally. */
    JvmCollection next(long noticedMicros) {
        int index = 0;
        while (collectors.get(index).getCollectionCount() == toldCounts[index]) {
            index++;
        }
        GarbageCollectorMXBean collector = collectors.get(index);
        double millis = (collector.getCollectionTime() - toldMillis[index])
                / (collector.getCollectionCount() - toldCounts[index]);
        toldCounts[index]++;
        toldMillis[index] += millis;
        JvmCollection.Kind stopped =
                YOUNG.contains(collector.getName()) ? JvmCollection.Kind.YOUNG : JvmCollection.Kind.FULL;
        return new JvmCollection(
                nextId++,
                concurrent ? JvmCollection.Kind.CONCURRENT : stopped,
                collector.getName(),
                null,
                Math.max(0, noticedMicros - (long) (millis * 1000)),
                millis,
                concurrent ? 0 : millis,
                concurrent ? 0 : millis,
                null,
                new JvmCollection.Occupancy(HostJvm.usedBytes(), null, null, null, null, null),
                null,
                false,
                List.of(),
                List.of(),
                List.of());
    }
}
