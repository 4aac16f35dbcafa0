package io.shadowheap.service.timeline;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.common.utils.ByteUtils;

/** Buckets of one width, which is a power of two, for all series. Empty buckets take no room. Not thread-safe. */
public final class Timeline {
    /*
     * A key is   | bucket number: 54 bits | track: 10 bits |
     *
     * A track is a Series or, from FIRST_PAUSE_BIN on, the pauses of one band of lengths. Those make a histogram for any
     * range of time, and so its percentiles.
     */
    static final int FINEST_SHIFT = 16;
    static final int FIRST_PAUSE_BIN = 64;
    static final int TRACKS = 1 << 10;
    private static final int BINS_PER_DOUBLING = 16;
    private static final int MAX_ENCODED_BUCKET_BYTES = 48;

    private final Long2ObjectMap<Bucket> bucketByKey = new Long2ObjectOpenHashMap<>();
    private int shift;

    interface Visitor {
        void visit(int track, long micros, Bucket bucket);
    }

    /** @param shift buckets are 2 to the power of this many microseconds wide */
    Timeline(int shift) {
        this.shift = shift;
    }

    /** The narrowest buckets of which at most so many, at least 2, touch the range. */
    static int shiftFor(long fromMicros, long toMicros, int points) {
        int shift = FINEST_SHIFT;
        while ((toMicros >> shift) - (fromMicros >> shift) >= points) {
            shift++;
        }
        return shift;
    }

    boolean isEmpty() {
        return bucketByKey.isEmpty();
    }

    int shift() {
        return shift;
    }

    void add(Series series, long micros, long value, long weight) {
        bucket(series.ordinal(), micros).add(weight, (double) value * weight, value, value);
        if (series == Series.JVM_PAUSE_MICROS) {
            int bin = (int) (BINS_PER_DOUBLING * Math.log(Math.max(1, value)) / Math.log(2));
            bucket(Math.min(FIRST_PAUSE_BIN + bin, TRACKS - 1), micros).add(1, value, value, value);
        }
    }

    void add(int track, long micros, Bucket bucket) {
        bucket(track, micros).add(bucket);
    }

    /** Widens the buckets until there are no more than so many, over all tracks. */
    public void shrinkTo(int buckets) {
        while (bucketByKey.size() > Math.max(TRACKS, buckets)) {
            var wider = new Timeline(shift + 1);
            forEach(wider::add);
            shift++;
            bucketByKey.clear();
            bucketByKey.putAll(wider.bucketByKey);
        }
    }

    /** In the order of time. */
    void forEach(Visitor visitor) {
        for (long key : sortedKeys()) {
            visitor.visit((int) (key % TRACKS), key / TRACKS << shift, bucketByKey.get(key));
        }
    }

    /** The parts that lie in each stretch of 2 to the power of {@code tileShift} microseconds, by its start. */
    Map<Long, Timeline> tiles(int tileShift) {
        Map<Long, Timeline> tiles = new TreeMap<>();
        forEach((track, micros, bucket) -> tiles.computeIfAbsent(
                        micros >> tileShift << tileShift, start -> new Timeline(shift))
                .add(track, micros, bucket));
        return tiles;
    }

    byte[] encode() {
        var out = ByteBuffer.allocate(1 + bucketByKey.size() * MAX_ENCODED_BUCKET_BYTES);
        out.put((byte) shift);
        long previous = 0;
        for (long key : sortedKeys()) {
            Bucket bucket = bucketByKey.get(key);
            ByteUtils.writeVarlong(key - previous, out);
            ByteUtils.writeVarlong(bucket.weight, out);
            ByteUtils.writeVarlong(bucket.min, out);
            ByteUtils.writeVarlong(bucket.max - bucket.min, out);
            if (bucket.max != bucket.min) {
                out.putDouble(bucket.weightedSum);
            }
            previous = key;
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    /** The visitor must not keep the bucket. */
    static void decode(byte[] encoded, Visitor visitor) {
        var in = ByteBuffer.wrap(encoded);
        int shift = in.get();
        var bucket = new Bucket();
        for (long key = 0; in.hasRemaining(); ) {
            key += ByteUtils.readVarlong(in);
            bucket.weight = ByteUtils.readVarlong(in);
            bucket.min = ByteUtils.readVarlong(in);
            bucket.max = bucket.min + ByteUtils.readVarlong(in);
            bucket.weightedSum = bucket.max == bucket.min ? (double) bucket.min * bucket.weight : in.getDouble();
            visitor.visit((int) (key % TRACKS), key / TRACKS << shift, bucket);
        }
    }

    private Bucket bucket(int track, long micros) {
        return bucketByKey.computeIfAbsent((micros >> shift) * TRACKS + track, key -> new Bucket());
    }

    private long[] sortedKeys() {
        long[] keys = bucketByKey.keySet().toLongArray();
        Arrays.sort(keys);
        return keys;
    }
}
