package io.shadowheap.engine.analysis.growth;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.report.Growth;
import org.jspecify.annotations.Nullable;

/** One quantity over time, in bounded room, and whether it is growing. */
public final class Series {
    /*
     * It becomes a suspect once any window, from six readings to weeks, shows a steady rise that is new: either above
     * all that was ever released, or seen in parts that each span a whole cycle of release. It stays one under a milder
     * test, so that a leak is not withdrawn each night, when the load is low.
     */
    public static final int MIN_READINGS = Rise.PARTS;

    private static final long MINUTE_MICROS = 60_000_000;
    private static final int[] WINDOW_BUCKETS = {48, 36, 24, 18, 12, 9, Rise.PARTS};
    /** A suspect stays one while its recent rate is at least this share of its mean rate. */
    private static final double MIN_RECENT_SHARE = 0.15;

    private static final int MIN_RECENT_READINGS = 3;

    private final Ring readings = new Ring(0, 48);
    private final Ring hours = new Ring(Rise.HOUR_MICROS, Rise.DAY_HOURS + Rise.COMPARED_HOURS + 1);
    private final Ring[] finestFirst = {
        readings,
        new Ring(MINUTE_MICROS, 37),
        new Ring(8 * MINUTE_MICROS, 37),
        hours,
        new Ring(24 * Rise.HOUR_MICROS, 37)
    };
    private final Resizes resizes = new Resizes();
    private final Releases releases;

    private long micros;
    private long lastReading;
    private long value;
    /** The rise that made it a suspect, for as long as it is one. */
    private @Nullable Rise accused;

    /** The cycle of release that that rise was seen through, or 0 if it was a new high. */
    private long cycleMicros;

    private @Nullable Growth growth;

    public Series(long startMicros) {
        releases = new Releases(startMicros);
    }

    /**
     * Takes a reading, unless no time has passed since the last.
     *
     * @param minGrowth less than this, over a whole window, is of no interest
     */
    public void add(long now, long reading, long entries, long minGrowth) {
        if (readings.size() > 0 && now <= micros) {
            return;
        }
        long previous = value;
        micros = now;
        // A walk can miss what moves between holders, so a fall counts once a second reading confirms it.
        value = Math.max(reading, lastReading);
        lastReading = reading;
        for (Ring ring : finestFirst) {
            ring.add(now, value, entries);
        }
        releases.add(now, value, Math.max(1, minGrowth / 2), this::lastAsLowBefore);
        resizes.add(now, previous, value);

        Rise rise = judge(minGrowth);
        growth = rise == null
                ? null
                : new Growth(rise.perMicro() * MINUTE_MICROS, rise.sinceMicros(), rise.windowMicros() / 1e6, null);
    }

    /** Null unless it is growing. */
    public @Nullable Growth growth() {
        return growth;
    }

    /** Whether the last reading was over a quarter below the one before. */
    public boolean isFalling() {
        return 4 * lastReading < 3 * value;
    }

    public long micros() {
        return micros;
    }

    public long peak() {
        return releases.peak();
    }

    /** What share of its present size it has gained since then. */
    public double gainSince(long then) {
        Ring ring = ringFor(then);
        return 1 - (double) ring.low(ring.bucketAt(then)) / Math.max(1, value);
    }

    /** What share of its present entries it has gained since then. */
    public double entriesGainSince(long then) {
        Ring ring = ringFor(then);
        return 1 - (double) ring.entries(ring.bucketAt(then)) / Math.max(1, readings.entries(readings.size() - 1));
    }

    private @Nullable Rise judge(long minGrowth) {
        Rise rise = longestRise(minGrowth);
        if (accused == null && rise != null) {
            accused = rise;
            cycleMicros = releases.isNewHigh(value) ? 0 : releases.longestCycleMicros();
        }
        Rise first = accused;
        if (first != null && stillGrows(first)) {
            return rise == null
                    ? new Rise(first.sinceMicros(), first.sinceValue(), micros - first.sinceMicros(), meanRate(first))
                    : new Rise(first.sinceMicros(), first.sinceValue(), rise.windowMicros(), rise.perMicro());
        }
        accused = null;
        Rise resized = releases.isNewHigh(value) ? resizes.rise(micros, value, minGrowth) : null;
        return resized == null && releases.any() ? Rise.ofDays(hours, minGrowth) : resized;
    }

    private @Nullable Rise longestRise(long minGrowth) {
        if (releases.peak() < minGrowth) {
            return null;
        }
        long shortestWindow = releases.isNewHigh(value) ? 0 : Rise.PARTS * releases.longestCycleMicros();
        Rise longest = null;
        for (Ring ring : finestFirst) {
            for (int buckets : WINDOW_BUCKETS) {
                Rise rise = buckets > ring.closed() ? null : Rise.ofFloors(ring, buckets, minGrowth);
                if (rise != null
                        && rise.windowMicros() >= shortestWindow
                        && (longest == null || rise.windowMicros() > longest.windowMicros())) {
                    longest = rise;
                }
            }
        }
        return longest;
    }

    private boolean stillGrows(Rise first) {
        long recent = Math.max(
                (micros - first.sinceMicros()) / Rise.PARTS,
                micros - readings.micros(Math.max(0, readings.size() - 1 - MIN_RECENT_READINGS)));
        long gain;
        if (cycleMicros > 0) {
            recent = Math.max(recent, cycleMicros);
            gain = low(micros - recent, micros) - low(micros - 2 * recent, micros - recent);
        } else {
            gain = value - low(micros - recent, micros);
        }
        return meanRate(first) > 0 && gain > MIN_RECENT_SHARE * meanRate(first) * recent;
    }

    private double meanRate(Rise first) {
        long now = cycleMicros > 0 ? low(micros - cycleMicros, micros) : value;
        return (double) (now - first.sinceValue()) / (micros - first.sinceMicros());
    }

    private long lastAsLowBefore(long then) {
        for (Ring ring : finestFirst) {
            int bucket = ring.bucketAt(then);
            while (bucket > 0 && ring.low(bucket) > value) {
                bucket--;
            }
            if (bucket > 0 || ring.reachesBackTo(Long.MIN_VALUE)) {
                return ring.micros(bucket);
            }
        }
        return finestFirst[finestFirst.length - 1].micros(0);
    }

    private long low(long from, long to) {
        Ring ring = ringFor(from);
        return ring.low(ring.bucketAt(from), ring.bucketAt(to) + 1);
    }

    private Ring ringFor(long then) {
        for (Ring ring : finestFirst) {
            if (ring.reachesBackTo(then)) {
                return ring;
            }
        }
        return finestFirst[finestFirst.length - 1];
    }

    public void transfer(Archive archive) {
        for (Ring ring : finestFirst) {
            ring.transfer(archive);
        }
        resizes.transfer(archive);
        releases.transfer(archive);
        micros = archive.value(micros);
        lastReading = archive.value(lastReading);
        value = archive.value(value);
        cycleMicros = archive.value(cycleMicros);
        accused = archive.optional(accused, Rise.class);
        growth = archive.optional(growth, Growth.class);
    }
}
