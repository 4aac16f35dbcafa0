package io.shadowheap.engine.predict;

import java.util.Arrays;

/**
 * The share of each region that survived one young cycle, by age: 0 is the last region retired.
 *
 * @param samplingVariances of each rate; zeros where every object was counted
 */
public record SurvivalRates(double[] rates, double[] samplingVariances) {
    public static final SurvivalRates NONE = exact(new double[0]);

    public static SurvivalRates exact(double[] rates) {
        return new SurvivalRates(rates, new double[rates.length]);
    }

    /** For a source that knows only the whole. */
    public static SurvivalRates uniform(int regions, double rate) {
        double[] rates = new double[regions];
        Arrays.fill(rates, rate);
        return exact(rates);
    }
}
