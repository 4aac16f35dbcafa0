package io.shadowheap.engine.predict;

/** Chooses the age at which survivors are promoted, so that they fill about half of their space. */
public final class Tenuring {
    private Tenuring() {}

    public static int survivorRegions(int youngRegions, int survivorRatio) {
        return (youngRegions + survivorRatio - 1) / survivorRatio;
    }

    public static long desiredSurvivorBytes(int youngRegions, PolicySettings settings) {
        return survivorRegions(youngRegions, settings.survivorRatio()) * settings.regionBytes() / 2;
    }

    /** @param bytesByAge index 0 holds age 1 */
    public static int threshold(long[] bytesByAge, long desiredBytes, int maxThreshold) {
        long total = 0;
        for (int age = 1; age <= Math.min(bytesByAge.length, maxThreshold); age++) {
            total += bytesByAge[age - 1];
            if (total > desiredBytes) {
                return age;
            }
        }
        return maxThreshold;
    }
}
