package io.shadowheap.engine.predict;

import io.shadowheap.engine.checkpoint.Archive;

/** G1's adaptive IHOP: the old occupancy at which a marking must start, to end before the heap fills. */
public final class MarkingThreshold {
    private static final double WEIGHT = 0.05;
    private static final int ENOUGH_SAMPLES = 3;
    public static final int INITIAL_PERCENT = 45;

    private final DecayingSequence growthPerSecond = new DecayingSequence(WEIGHT);
    private final DecayingSequence markingSeconds = new DecayingSequence(WEIGHT);

    /** How fast the old generation grew between two young cycles. */
    public void recordGrowth(double bytesPerSecond) {
        growthPerSecond.add(bytesPerSecond);
    }

    /** The time from a marking's start to the first mixed cycle after it. */
    public void recordMarking(double seconds) {
        markingSeconds.add(seconds);
    }

    public long bytes(long maxHeapBytes, long capacityBytes, long youngBytes) {
        if (growthPerSecond.count() < ENOUGH_SAMPLES || markingSeconds.count() < ENOUGH_SAMPLES) {
            return capacityBytes * INITIAL_PERCENT / 100;
        }
        long limit = Math.min(
                maxHeapBytes * (100 - Policy.RESERVE_PERCENT - Policy.WASTE_PERCENT) / 100,
                capacityBytes * (100 - Policy.WASTE_PERCENT) / 100);
        long growth = (long) (growthPerSecond.predict() * markingSeconds.predict());
        return Math.max(0, limit - growth - youngBytes);
    }

    void transfer(Archive archive) {
        growthPerSecond.transfer(archive);
        markingSeconds.transfer(archive);
    }
}
