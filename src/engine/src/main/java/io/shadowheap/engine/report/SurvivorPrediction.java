package io.shadowheap.engine.report;

/**
 * The predictor's state for one age of regions.
 *
 * @param group {@code eden} or {@code survivor}
 * @param age the region's place in the order of retirement; 0 is the last before a cycle
 * @param runningSum of the predictions for ages 0 to this one, in regions
 */
public record SurvivorPrediction(
        String group,
        int age,
        long samples,
        double lastRate,
        double mean,
        double deviation,
        double prediction,
        double runningSum) {}
