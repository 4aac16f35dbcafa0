package io.shadowheap.engine.predict;

import static java.util.Objects.requireNonNullElse;

import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.events.BadEventException;
import io.shadowheap.events.JvmDescribed;

/**
 * The observed JVM's settings, with G1's defaults where the stream gives none.
 *
 * @param jdk17 whether to use JDK 17's formulas where they differ from JDK 25's
 * @param fixedYoungBytes what {@code -Xmn} would set, or 0 if the pause goal decides
 * @param fixedMarkingPercent the old occupancy that starts a marking, or 0 if it adapts
 */
public record PolicySettings(
        long regionBytes,
        long maxHeapBytes,
        double pauseGoalMillis,
        int maxTenuringThreshold,
        int survivorRatio,
        boolean jdk17,
        long fixedYoungBytes,
        int fixedMarkingPercent) {

    /** For a stream that names no heap size. The modelled heap grows from here as needed. */
    private static final long DEFAULT_HEAP_BYTES = 256 << 20;

    private static final long MAX_HEAP_BYTES = 1L << 44;
    private static final int AIMED_REGIONS = 2048;

    public PolicySettings {
        ShadowHeap.checkedRegionBytes(regionBytes);
        if (maxHeapBytes < 1 || maxHeapBytes > MAX_HEAP_BYTES) {
            throw new BadEventException("a heap size of " + maxHeapBytes + " is not from 1 byte to 16 TiB");
        }
        if (!(pauseGoalMillis > 0) || survivorRatio < 1 || maxTenuringThreshold < 0) {
            throw new BadEventException("the pause goal, survivor ratio and tenuring threshold cannot be "
                    + pauseGoalMillis + ", " + survivorRatio + " and " + maxTenuringThreshold);
        }
    }

    public static PolicySettings of(JvmDescribed jvm) {
        long heap = requireNonNullElse(jvm.maxHeapBytes(), DEFAULT_HEAP_BYTES);
        return new PolicySettings(
                requireNonNullElse(jvm.regionBytes(), regionBytesFor(heap)),
                heap,
                requireNonNullElse(jvm.pauseGoalMillis(), 200.0),
                Math.min(Header.MAX_AGE, requireNonNullElse(jvm.maxTenuringThreshold(), Header.MAX_AGE)),
                requireNonNullElse(jvm.survivorRatio(), 8),
                requireNonNullElse(jvm.feature(), 25) <= 17,
                0,
                0);
    }

    /** G1's own choice. */
    public static long regionBytesFor(long maxHeapBytes) {
        long aim = Math.max(1 << 20, Math.min(32 << 20, maxHeapBytes / AIMED_REGIONS));
        return Long.highestOneBit(aim - 1) << 1;
    }

    public PolicySettings withRegionBytes(long bytes) {
        return new PolicySettings(
                bytes,
                maxHeapBytes,
                pauseGoalMillis,
                maxTenuringThreshold,
                survivorRatio,
                jdk17,
                fixedYoungBytes,
                fixedMarkingPercent);
    }

    public int regionsFor(long bytes) {
        return (int) Math.min(Integer.MAX_VALUE / 100, (bytes + regionBytes - 1) / regionBytes);
    }
}
