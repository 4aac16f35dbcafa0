package io.shadowheap.engine.mark;

import io.shadowheap.engine.report.WorkerStats;
import io.shadowheap.engine.work.PhaseClock;
import java.util.Arrays;

/** What one worker did in one phase. Only that worker writes it. */
final class WorkerCounters extends Padded {
    final long[] steps = new long[StepEnd.values().length];
    long nanos;
    long terminationNanos;
    long objectsScanned;
    long referencesReached;
    long regionsClaimed;
    long localPushes;
    long localPops;
    long localPeakDepth;
    long sharedPushes;
    long sharedPops;
    long sharedPeakDepth;
    long stealAttempts;
    long steals;
    long buffersDrained;

    void addScanning(int objects, int references) {
        objectsScanned += objects;
        referencesReached += references;
    }

    void add(WorkerCounters other) {
        Arrays.setAll(steps, end -> steps[end] + other.steps[end]);
        nanos += other.nanos;
        terminationNanos += other.terminationNanos;
        objectsScanned += other.objectsScanned;
        referencesReached += other.referencesReached;
        regionsClaimed += other.regionsClaimed;
        localPushes += other.localPushes;
        localPops += other.localPops;
        sharedPushes += other.sharedPushes;
        sharedPops += other.sharedPops;
        stealAttempts += other.stealAttempts;
        steals += other.steals;
        buffersDrained += other.buffersDrained;
        localPeakDepth = Math.max(localPeakDepth, other.localPeakDepth);
        sharedPeakDepth = Math.max(sharedPeakDepth, other.sharedPeakDepth);
    }

    WorkerStats toStats(String phase, int worker) {
        return new WorkerStats(
                phase,
                worker,
                PhaseClock.millis(nanos),
                PhaseClock.millis(terminationNanos),
                objectsScanned,
                referencesReached,
                regionsClaimed,
                localPushes,
                localPops,
                localPeakDepth,
                sharedPushes,
                sharedPops,
                sharedPeakDepth,
                stealAttempts,
                steals,
                buffersDrained,
                steps[StepEnd.FINISHED.ordinal()],
                steps[StepEnd.QUOTA_USED.ordinal()],
                steps[StepEnd.BUFFERS_WAITING.ordinal()],
                steps[StepEnd.OVERFLOWED.ordinal()],
                steps[StepEnd.YIELDED.ordinal()],
                steps[StepEnd.ABORTED.ordinal()]);
    }
}
