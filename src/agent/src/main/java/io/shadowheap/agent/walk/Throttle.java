package io.shadowheap.agent.walk;

import io.shadowheap.agent.jvm.Vitals;
import java.time.Duration;

/**
 * Paces a walk. With a core to spare it runs flat out, since a short walk is nearer to a snapshot. Otherwise it takes
 * slices too short to show in a request's latency.
 */
final class Throttle {
    static final long FREE_SLICE_NANOS = 5_000_000;

    private static final long BUSY_SLICE_NANOS = 150_000;
    private static final long WINDOW_NANOS = 200_000_000;
    private static final double LEAST_DUTY = 0.1;

    private long windowNanos;
    private long processCpuNanos;
    private long ownCpuNanos;
    private double duty = LEAST_DUTY;

    void start(long now, long ownCpu) {
        windowNanos = now;
        processCpuNanos = processCpuNanos();
        ownCpuNanos = ownCpu;
        duty = LEAST_DUTY;
    }

    long sliceNanos() {
        return duty < 1 ? BUSY_SLICE_NANOS : FREE_SLICE_NANOS;
    }

    long pauseNanos(long sliceStart, long now, Vitals vitals) {
        if (now - windowNanos >= WINDOW_NANOS) {
            long processBefore = processCpuNanos;
            long ownBefore = ownCpuNanos;
            long elapsed = now - windowNanos;
            start(now, vitals.ownCpuNanos());
            double busyCores = (double) (processCpuNanos - processBefore - (ownCpuNanos - ownBefore)) / elapsed;
            double spareCores = Runtime.getRuntime().availableProcessors() - Math.max(0, busyCores);
            duty = Math.max(LEAST_DUTY, Math.min(1, spareCores - 0.6));
        }
        // A slice that ran long was preempted, or stopped for a collection, and owes no more for it.
        return (long) (Math.min(now - sliceStart, 2 * sliceNanos()) * (1 / duty - 1));
    }

    private static long processCpuNanos() {
        return ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .orElse(Duration.ZERO)
                .toNanos();
    }
}
