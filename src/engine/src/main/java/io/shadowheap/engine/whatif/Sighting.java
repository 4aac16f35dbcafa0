package io.shadowheap.engine.whatif;

import java.util.Arrays;

/**
 * What one walk found alive of the bytes that were allocated in some stretch, beside what the age tables say of them.
 *
 * @param youngBytes what had not been promoted by then, and so is known
 * @param promotedBytes by era, and by the {@link Tail}'s step for how long ago
 * @param grainBytes what one sample stands for; 0 where every object was counted
 */
record Sighting(double foundBytes, double youngBytes, double[][] promotedBytes, double grainBytes) {
    /** Beyond the samples' own scatter: a walk is no snapshot, and an age table no exact clock. */
    private static final double RELATIVE_ERROR = 0.15;

    double promotedIn(int era) {
        return Arrays.stream(promotedBytes[era]).sum();
    }

    double aliveOf(int era, Tail tail) {
        double bytes = 0;
        for (int step = 0; step < Tail.STEPS; step++) {
            bytes += promotedBytes[era][step] * tail.share(step);
        }
        return bytes;
    }

    /** The logarithm of the chance of this sighting, beside that of a perfect match. Counts of samples are Poisson's. */
    double fit(double expectedBytes) {
        double unit = Math.max(1, grainBytes + RELATIVE_ERROR * RELATIVE_ERROR * Math.max(expectedBytes, foundBytes));
        double expected = expectedBytes / unit + 0.2;
        double found = foundBytes / unit + 0.2;
        return found - expected - found * Math.log(found / expected);
    }
}
