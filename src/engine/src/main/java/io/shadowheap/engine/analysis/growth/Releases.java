package io.shadowheap.engine.analysis.growth;

import io.shadowheap.engine.checkpoint.Archive;
import java.util.function.LongUnaryOperator;

/** Remembers how a series has fallen, since a rise like those that were released before is no news. */
final class Releases {
    private long peak;
    private long peakMicros;
    private long releasedPeak;
    private long largestFall;
    private long peakOfCycle;
    private long lastMicros;
    private long longestCycleMicros;

    Releases(long startMicros) {
        lastMicros = startMicros;
    }

    /**
     * @param minFall anything less is noise
     * @param lastAsLow says when, before a given time, the series was last as low as it is now
     */
    void add(long micros, long value, long minFall, LongUnaryOperator lastAsLow) {
        peakMicros = value > peak ? micros : peakMicros;
        peak = Math.max(peak, value);
        if (peak - value >= minFall && peak - value > largestFall) {
            longestCycleMicros = Math.max(longestCycleMicros, peakMicros - lastAsLow.applyAsLong(peakMicros));
        }
        peakOfCycle = Math.max(peakOfCycle, value);
        if (peak - value >= minFall) {
            releasedPeak = peak;
            largestFall = Math.max(largestFall, peak - value);
        }
        if (peakOfCycle - value >= Math.max(minFall, largestFall / 3)) {
            longestCycleMicros = Math.max(longestCycleMicros, micros - lastMicros);
            lastMicros = micros;
            peakOfCycle = value;
        }
    }

    boolean any() {
        return largestFall > 0;
    }

    /** Whether a value is well above any from which the series has come down. */
    boolean isNewHigh(long value) {
        return value > releasedPeak + largestFall / 2;
    }

    long peak() {
        return peak;
    }

    long longestCycleMicros() {
        return longestCycleMicros;
    }

    void transfer(Archive archive) {
        peak = archive.value(peak);
        peakMicros = archive.value(peakMicros);
        releasedPeak = archive.value(releasedPeak);
        largestFall = archive.value(largestFall);
        peakOfCycle = archive.value(peakOfCycle);
        lastMicros = archive.value(lastMicros);
        longestCycleMicros = archive.value(longestCycleMicros);
    }
}
