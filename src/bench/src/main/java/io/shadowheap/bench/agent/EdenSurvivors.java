package io.shadowheap.bench.agent;

import io.shadowheap.events.Event;
import io.shadowheap.events.IgnoringSink;
import io.shadowheap.events.JvmCollection;
import java.util.HashMap;
import java.util.Map;

/** Sums what survived eden in each young collection but the first, by the samples and by the JVM's age table. */
final class EdenSurvivors extends IgnoringSink {
    /** Of a heap of 1 GiB, whose regions are 1 MiB. Such an object is never in eden. */
    private static final long HUMONGOUS_BYTES = 512 << 10;

    private final Map<Long, Long> weightsInEden = new HashMap<>();
    private boolean pastFirst;
    private long sampledBytes;
    private long jvmBytes;

    long sampledBytes() {
        return sampledBytes;
    }

    long jvmBytes() {
        return jvmBytes;
    }

    @Override
    public void sampled(long sampleId, int classId, int siteId, long weightBytes) {
        if (weightBytes <= HUMONGOUS_BYTES) {
            weightsInEden.put(sampleId, weightBytes);
        }
    }

    @Override
    public void sampleDied(long sampleId) {
        weightsInEden.remove(sampleId);
    }

    @Override
    public void event(Event event) {
        if (event instanceof JvmCollection collection && collection.kind() != JvmCollection.Kind.CONCURRENT) {
            if (pastFirst && !collection.bytesByAge().isEmpty()) {
                sampledBytes += weightsInEden.values().stream()
                        .mapToLong(Long::longValue)
                        .sum();
                jvmBytes += collection.bytesByAge().get(0);
            }
            pastFirst = true;
            weightsInEden.clear();
        }
    }
}
