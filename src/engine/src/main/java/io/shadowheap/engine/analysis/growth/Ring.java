package io.shadowheap.engine.analysis.growth;

import io.shadowheap.engine.checkpoint.Archive;
import java.util.Arrays;

/** The latest buckets of a series at one resolution, oldest first. A span of time without a reading has no bucket. */
final class Ring {
    // A bucket's row: the time of its first reading, its lowest and highest reading, and the entries at its first.
    private static final int MICROS = 0;
    private static final int LOW = 1;
    private static final int HIGH = 2;
    private static final int ENTRIES = 3;
    private static final int ROW = 4;

    private final long widthMicros;
    private final int capacity;
    private long[] rows = {};
    private boolean hasDropped;

    /** @param widthMicros 0 for a bucket a reading */
    Ring(long widthMicros, int capacity) {
        this.widthMicros = widthMicros;
        this.capacity = capacity;
    }

    void add(long micros, long value, long entries) {
        int last = size() - 1;
        if (last >= 0 && widthMicros > 0 && micros / widthMicros == micros(last) / widthMicros) {
            rows[last * ROW + LOW] = Math.min(low(last), value);
            rows[last * ROW + HIGH] = Math.max(high(last), value);
            return;
        }
        if (size() == capacity) {
            System.arraycopy(rows, ROW, rows, 0, rows.length - ROW);
            hasDropped = true;
        } else {
            rows = Arrays.copyOf(rows, rows.length + ROW);
        }
        int at = rows.length - ROW;
        rows[at + MICROS] = micros;
        rows[at + LOW] = value;
        rows[at + HIGH] = value;
        rows[at + ENTRIES] = entries;
    }

    int size() {
        return rows.length / ROW;
    }

    /** How many buckets will take no more readings. */
    int closed() {
        return widthMicros == 0 ? size() : size() - 1;
    }

    boolean reachesBackTo(long micros) {
        return !hasDropped || micros(0) <= micros;
    }

    /** The last bucket that began by then, or else the oldest. */
    int bucketAt(long micros) {
        int bucket = size() - 1;
        while (bucket > 0 && micros(bucket) > micros) {
            bucket--;
        }
        return bucket;
    }

    long micros(int bucket) {
        return rows[bucket * ROW + MICROS];
    }

    long low(int bucket) {
        return rows[bucket * ROW + LOW];
    }

    long high(int bucket) {
        return rows[bucket * ROW + HIGH];
    }

    long entries(int bucket) {
        return rows[bucket * ROW + ENTRIES];
    }

    long low(int from, int to) {
        long low = Long.MAX_VALUE;
        for (int bucket = from; bucket < to; bucket++) {
            low = Math.min(low, low(bucket));
        }
        return low;
    }

    long high(int from, int to) {
        long high = Long.MIN_VALUE;
        for (int bucket = from; bucket < to; bucket++) {
            high = Math.max(high, high(bucket));
        }
        return high;
    }

    void transfer(Archive archive) {
        rows = archive.longs(rows);
        hasDropped = archive.value(hasDropped);
    }
}
