package io.shadowheap.engine.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The collection of the young generation, and of any old regions with it.
 *
 * @param basis where the figures from {@code edenBytes} on come from: {@code objects} (exact), {@code samples} (an
 *     estimate), {@code jvm} (the JVM's own age table or occupancy) or {@code none}
 * @param movedObjects objects of the shadow heap that were copied
 * @param predictedSurvivingBytes what the predictor expected of eden, before this cycle fed it
 * @param survivingBytes what did survive of eden
 * @param copiedBytes survivors of eden, survivor and old regions together
 * @param bytesByAge the age table afterwards; index 0 holds age 1
 */
public record EvacuationStats(
        String basis,
        int oldRegions,
        long movedObjects,
        long movedBytes,
        long edenBytes,
        @Nullable Long predictedSurvivingBytes,
        long survivingBytes,
        long copiedBytes,
        long promotedBytes,
        List<Long> bytesByAge) {
    /** If not, the bytes that survived, were copied and were promoted stand at 0. */
    public boolean tellsSurvival() {
        return !basis.equals("none");
    }
}
