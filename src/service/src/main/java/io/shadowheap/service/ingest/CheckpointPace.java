package io.shadowheap.service.ingest;

import java.time.Duration;

/**
 * When one run's next checkpoint is due. Work on the run buys a tenth of its time for checkpoints, and
 * one that takes longer than expected is paid off before the next.
 */
final class CheckpointPace {
    private static final int WORK_PER_COST = 10;

    /** Keeps a run that is little work from depending on old frames, which Kafka may drop. */
    private static final Duration QUIET_INTERVAL = Duration.ofMinutes(5);

    /** A checkpoint costs about as much as this many bytes of heap, whatever its size. */
    private static final long FIXED_BYTES = 1 << 20;

    private final long leastWorkNanos;
    private double nanosPerByte = 10;
    private long workNanos;
    private long debtNanos;
    private long lastNanos;

    CheckpointPace(Duration leastWork, long nowNanos) {
        leastWorkNanos = leastWork.toNanos();
        lastNanos = nowNanos;
    }

    void worked(long nanos) {
        workNanos += nanos;
    }

    boolean isDue(long footprintBytes, long nowNanos) {
        return workNanos / WORK_PER_COST >= debtNanos + nanosPerByte * (footprintBytes + FIXED_BYTES)
                && (workNanos >= leastWorkNanos || nowNanos - lastNanos >= QUIET_INTERVAL.toNanos());
    }

    void spent(long nanos, long footprintBytes, long nowNanos) {
        debtNanos = Math.max(0, debtNanos + nanos - workNanos / WORK_PER_COST);
        nanosPerByte = (double) nanos / (footprintBytes + FIXED_BYTES);
        workNanos = 0;
        lastNanos = nowNanos;
    }
}
