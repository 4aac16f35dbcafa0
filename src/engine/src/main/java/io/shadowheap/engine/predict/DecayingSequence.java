package io.shadowheap.engine.predict;

import io.shadowheap.engine.checkpoint.Archive;

/** A mean and a variance in which recent samples weigh more, and a cautious prediction of the next sample. */
public final class DecayingSequence {
    /** G1's default confidence of 50%. */
    private static final double SIGMA = 0.5;

    private static final double USUAL_WEIGHT = 0.3;
    private static final int ENOUGH_SAMPLES = 5;

    private final double weight;
    private long count;
    private double last;
    private double mean;
    private double variance;
    private double noise;

    public DecayingSequence() {
        this(USUAL_WEIGHT);
    }

    /** @param weight of the newest sample */
    public DecayingSequence(double weight) {
        this.weight = weight;
    }

    public void add(double sample) {
        add(sample, 0);
    }

    /** @param samplingVariance how much of the sample's scatter is due to the way that it was measured */
    public void add(double sample, double samplingVariance) {
        if (count == 0) {
            mean = sample;
            noise = samplingVariance;
        } else {
            double distance = sample - mean;
            mean += weight * distance;
            variance = (1 - weight) * (variance + weight * distance * distance);
            noise += weight * (samplingVariance - noise);
        }
        last = sample;
        count++;
    }

    public long count() {
        return count;
    }

    public double last() {
        return last;
    }

    public double mean() {
        return mean;
    }

    /** Without the share that comes from sampling. */
    public double deviation() {
        return Math.sqrt(Math.max(0, variance - noise));
    }

    public double predict() {
        double spread = deviation();
        if (count < ENOUGH_SAMPLES) {
            spread = Math.max(spread, mean * (ENOUGH_SAMPLES - count) / 2);
        }
        return Math.max(0, mean + SIGMA * spread);
    }

    /** The prediction, or a default before the first sample. */
    public double predictOr(double fallback) {
        return count == 0 ? fallback : predict();
    }

    void transfer(Archive archive) {
        count = archive.value(count);
        last = archive.value(last);
        mean = archive.value(mean);
        variance = archive.value(variance);
        noise = archive.value(noise);
    }
}
