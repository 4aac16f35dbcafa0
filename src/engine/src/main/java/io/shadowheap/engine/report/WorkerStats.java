package io.shadowheap.engine.report;

/**
 * One worker's tracing in one phase. These vary with scheduling.
 *
 * @param phase {@code concurrent-mark} (with the root-region scan), {@code remark}, {@code evacuate}, or {@code
 *     aborted-mark} for a marking that this full cycle cut short
 * @param stepsFinished steps that ran out of work; the other counts name what cut a step short
 */
public record WorkerStats(
        String phase,
        int worker,
        double millis,
        double terminationMillis,
        long objectsScanned,
        long referencesReached,
        long regionsClaimed,
        long localPushes,
        long localPops,
        long localPeakDepth,
        long sharedPushes,
        long sharedPops,
        long sharedPeakDepth,
        long stealAttempts,
        long steals,
        long buffersDrained,
        long stepsFinished,
        long stepsQuotaUsed,
        long stepsBuffersWaiting,
        long stepsOverflowed,
        long stepsYielded,
        long stepsAborted) {}
