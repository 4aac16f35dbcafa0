package io.shadowheap.engine.predict;

/** Finds the largest eden whose collection is predicted to fit the pause goal and the free regions. */
public final class YoungSizer {
    private static final int MIN_PERCENT = 5;
    private static final int MAX_PERCENT = 60;

    /** Free space wanted for each byte to copy: a margin for the confidence of 50%, and a tenth for waste. */
    private static final double COPY_HEADROOM = 2.2;

    private final PolicySettings settings;
    private final SurvivorRateGroup eden;
    private final PauseModel pauses;

    public YoungSizer(PolicySettings settings, SurvivorRateGroup eden, PauseModel pauses) {
        this.settings = settings;
        this.eden = eden;
        this.pauses = pauses;
    }

    /**
     * @param baseMillis the pause without any eden
     * @param mixedMillis what the old regions that the next cycle must take add to it, or 0
     */
    public int edenRegions(Occupancy heap, double baseMillis, double mixedMillis) {
        int reserve = (heap.capacityRegions() * Policy.RESERVE_PERCENT + 99) / 100;
        if (settings.fixedYoungBytes() > 0) {
            int eden = settings.regionsFor(settings.fixedYoungBytes()) - heap.survivorRegions();
            return Math.max(1, Math.min(eden, heap.freeRegions() - reserve / 2));
        }
        int minYoung = Math.max(1, heap.capacityRegions() * MIN_PERCENT / 100);
        int maxYoung = Math.max(1, heap.capacityRegions() * MAX_PERCENT / 100);
        int min = Math.max(1, minYoung - heap.survivorRegions());
        int max = Math.max(min, maxYoung - heap.survivorRegions());
        if (settings.jdk17()) {
            return mixedMillis > 0 ? min : largestFitting(min, max, heap.freeRegions() - reserve, baseMillis);
        }
        int wanted = largestFitting(min, max, heap.freeRegions(), baseMillis + mixedMillis);
        int borrowed = Math.min(minYoung, (reserve + 1) / 2);
        return Math.max(1, Math.min(wanted, heap.freeRegions() - reserve + borrowed));
    }

    /** What an eden of this size adds to the pause. */
    public double millis(int edenRegions) {
        return pauses.millis(edenRegions, copiedBytes(edenRegions), 0);
    }

    private int largestFitting(int min, int max, int freeRegions, double baseMillis) {
        while (min < max) {
            int middle = (min + max + 1) >>> 1;
            if (fits(middle, freeRegions, baseMillis)) {
                min = middle;
            } else {
                max = middle - 1;
            }
        }
        return min;
    }

    private boolean fits(int regions, int freeRegions, double baseMillis) {
        return regions < freeRegions
                && baseMillis + millis(regions) <= settings.pauseGoalMillis()
                && COPY_HEADROOM * copiedBytes(regions) <= (double) (freeRegions - regions) * settings.regionBytes();
    }

    /** JDK 17 sums one age more than there are regions. */
    private double copiedBytes(int regions) {
        return settings.regionBytes() * eden.survivingRegions(settings.jdk17() ? regions + 1 : regions);
    }
}
