package io.shadowheap.service.timeline;

/** The values of one series in one stretch of time. Merging loses no peak. */
final class Bucket {
    /** How many values; for a rate, the milliseconds that they cover. */
    long weight;

    double weightedSum;
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;

    void add(long otherWeight, double otherSum, long otherMin, long otherMax) {
        weight += otherWeight;
        weightedSum += otherSum;
        min = Math.min(min, otherMin);
        max = Math.max(max, otherMax);
    }

    void add(Bucket other) {
        add(other.weight, other.weightedSum, other.min, other.max);
    }

    long mean() {
        return Math.round(weightedSum / weight);
    }
}
