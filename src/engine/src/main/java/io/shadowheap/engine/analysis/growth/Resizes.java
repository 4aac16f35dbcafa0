package io.shadowheap.engine.analysis.growth;

import io.shadowheap.engine.checkpoint.Archive;
import org.jspecify.annotations.Nullable;

/** Sees a buffer grow. Its size stands still, then jumps by half or more, and each wait is longer than the last. */
final class Resizes {
    private static final double MIN_FACTOR = 1.4;
    private static final int MIN_JUMPS = 3;
    /** At a steady rate, the next jump of a doubling buffer takes twice as long as the last. */
    private static final double MAX_WAIT_FACTOR = 3;

    private int jumps;
    private boolean hasStoodStill;
    private long firstMicros;
    private long firstValue;
    private long lastMicros;
    private long lastWaitMicros;

    void add(long micros, long previous, long value) {
        if (value == previous) {
            hasStoodStill |= jumps > 0;
        } else if (previous == 0 || value < MIN_FACTOR * previous) {
            jumps = 0;
            hasStoodStill = false;
        } else {
            if (jumps++ == 0) {
                firstMicros = micros;
                firstValue = value;
            }
            lastWaitMicros = hasStoodStill ? micros - lastMicros : 0;
            lastMicros = micros;
        }
    }

    @Nullable
    Rise rise(long micros, long value, long minGrowth) {
        if (jumps < MIN_JUMPS
                || value - firstValue < minGrowth
                || micros - lastMicros >= MAX_WAIT_FACTOR * lastWaitMicros) {
            return null;
        }
        double perMicro = (double) (value - firstValue) / (lastMicros - firstMicros);
        return new Rise(firstMicros, firstValue, micros - firstMicros, perMicro);
    }

    void transfer(Archive archive) {
        jumps = archive.value(jumps);
        hasStoodStill = archive.value(hasStoodStill);
        firstMicros = archive.value(firstMicros);
        firstValue = archive.value(firstValue);
        lastMicros = archive.value(lastMicros);
        lastWaitMicros = archive.value(lastWaitMicros);
    }
}
