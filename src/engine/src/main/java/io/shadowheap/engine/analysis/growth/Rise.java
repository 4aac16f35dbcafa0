package io.shadowheap.engine.analysis.growth;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a series over which it rose steadily.
 *
 * @param sinceMicros how far back the rise can be followed, which may be before the window
 * @param sinceValue the series then
 */
public record Rise(long sinceMicros, long sinceValue, long windowMicros, double perMicro) {
    static final int PARTS = 6;
    static final long HOUR_MICROS = 3_600_000_000L;

    private static final double MIN_SHARE_OF_SIZE = 0.05;
    /** A step counts as a rise, or as a fall, from this share of the mean rate. */
    private static final double STEP_SHARE = 0.2;
    /** Below this ratio of the late rate to the early one, growth is levelling off. */
    private static final double MIN_LATE_TO_EARLY = 0.6;

    static final int DAY_HOURS = 24;

    /** Well over a day, which is how long a single step leaves the same difference as a leak. */
    static final int COMPARED_HOURS = 32;

    private static final int DAY_PARTS = 4;
    private static final double MIN_DAILY_SHARE_OF_SIZE = 0.01;

    /**
     * Cuts the last closed buckets into six parts, and asks whether the parts' floors climb. Floors, because whatever is
     * let go again within a part leaves no trace in them.
     */
    static @Nullable Rise ofFloors(Ring ring, int buckets, long minGrowth) {
        int start = ring.closed() - buckets;
        int lastPart = start + (PARTS - 1) * buckets / PARTS;
        long growth = ring.low(lastPart, ring.closed()) - ring.low(start, start + buckets / PARTS);
        if (growth < minGrowth || growth < MIN_SHARE_OF_SIZE * ring.high(start, ring.closed())) {
            return null;
        }
        long[] micros = new long[PARTS];
        long[] floors = new long[PARTS];
        long[] swings = new long[PARTS];
        for (int part = 0; part < PARTS; part++) {
            int from = start + part * buckets / PARTS;
            int to = start + (part + 1) * buckets / PARTS;
            micros[part] = ring.micros(from);
            floors[part] = ring.low(from, to);
            swings[part] = ring.high(from, to) - floors[part];
        }
        Arrays.sort(swings);
        double mean = rate(micros, floors, 0, PARTS - 1);
        int rises = 0;
        for (int part = 1; part < PARTS; part++) {
            double step = rate(micros, floors, part - 1, part);
            if (step < -STEP_SHARE * mean) {
                return null;
            }
            rises += step > STEP_SHARE * mean ? 1 : 0;
        }
        boolean steady = rises >= PARTS - 2
                && 2 * growth >= swings[PARTS / 2]
                && rate(micros, floors, PARTS - 3, PARTS - 1) >= MIN_LATE_TO_EARLY * rate(micros, floors, 0, 2);
        if (!steady) {
            return null;
        }
        int since = beginning(ring, start, mean);
        return new Rise(ring.micros(since), ring.low(since), ring.micros(ring.size() - 1) - micros[0], mean);
    }

    /** Moves a window's start back over earlier growth, or forward over buckets in which nothing had happened yet. */
    private static int beginning(Ring ring, int start, double mean) {
        int since = start;
        while (since > 0 && rises(ring, since, mean)) {
            since--;
        }
        while (since < ring.closed() - 2 && ring.high(since + 1) <= ring.high(start)) {
            since++;
        }
        return since;
    }

    private static boolean rises(Ring ring, int bucket, double mean) {
        return ring.low(bucket) - ring.low(bucket - 1)
                > STEP_SHARE * mean * (ring.micros(bucket) - ring.micros(bucket - 1));
    }

    /**
     * Compares each of the last hours with the same hour a day before. Whatever follows the daily load cancels out, and a
     * leak leaves the same difference at every hour.
     */
    static @Nullable Rise ofDays(Ring hours, long minGrowth) {
        long[] differences = new long[COMPARED_HOURS];
        int count = 0;
        int oldest = 0;
        for (int bucket = hours.closed() - 1; bucket >= 0 && count < COMPARED_HOURS; bucket--) {
            long hour = hours.micros(bucket) / HOUR_MICROS;
            int before = hours.bucketAt((hour - DAY_HOURS + 1) * HOUR_MICROS - 1);
            if (hours.micros(before) / HOUR_MICROS == hour - DAY_HOURS) {
                differences[count++] = hours.low(bucket) - hours.low(before);
                oldest = before;
            }
        }
        if (count < DAY_HOURS / 2) {
            return null;
        }
        double[] means = new double[DAY_PARTS];
        for (int part = 0; part < DAY_PARTS; part++) {
            means[part] = Arrays.stream(differences, part * count / DAY_PARTS, (part + 1) * count / DAY_PARTS)
                    .average()
                    .orElse(0);
        }
        var daily = Arrays.stream(means).summaryStatistics();
        double least = Math.max(minGrowth, MIN_DAILY_SHARE_OF_SIZE * hours.high(oldest, hours.size()));
        int lately = hours.closed() - count / 2;
        long moved = hours.high(lately, hours.size()) - hours.low(lately, hours.size());
        boolean standsStill = 2 * moved < daily.getAverage() * (count / 2) / DAY_HOURS;
        if (standsStill || daily.getMin() < least || daily.getMin() < MIN_LATE_TO_EARLY * daily.getMax()) {
            return null;
        }
        long since = hours.micros(oldest);
        return new Rise(
                since,
                hours.low(oldest),
                hours.micros(hours.size() - 1) - since,
                daily.getAverage() / (DAY_HOURS * HOUR_MICROS));
    }

    private static double rate(long[] micros, long[] values, int from, int to) {
        return (double) (values[to] - values[from]) / (micros[to] - micros[from]);
    }
}
