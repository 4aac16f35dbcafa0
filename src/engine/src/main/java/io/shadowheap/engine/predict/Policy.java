package io.shadowheap.engine.predict;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.report.PolicyState;
import io.shadowheap.engine.report.SurvivorPrediction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Learns from each young cycle, and plans the next: its size, its tenuring threshold, and when to start marking. */
public final class Policy {
    public static final int RESERVE_PERCENT = 10;
    public static final int WASTE_PERCENT = 5;

    /** The most region ages that the predictor tells apart. Older regions are taken to be like the oldest. */
    public static final int MAX_AGES = 8192;

    private final SurvivorRateGroup eden = new SurvivorRateGroup("eden");
    private final SurvivorRateGroup survivor = new SurvivorRateGroup("survivor");
    private final PauseModel pauses = new PauseModel();
    private final MarkingThreshold markingThreshold = new MarkingThreshold();
    private final DecayingSequence dirtyCards = new DecayingSequence();
    private PolicySettings settings;
    private long[] bytesByAge = {};
    private Occupancy heap;
    private int edenRegions;
    private double predictedPauseMillis;

    public Policy(PolicySettings settings) {
        this.settings = settings;
        this.heap = new Occupancy(settings.regionsFor(settings.maxHeapBytes()), 0, 0);
        plan(heap, 0);
    }

    public PolicySettings settings() {
        return settings;
    }

    public void configure(PolicySettings changed) {
        settings = changed;
    }

    public PauseModel pauses() {
        return pauses;
    }

    public MarkingThreshold markingThreshold() {
        return markingThreshold;
    }

    /** Learns from a cycle, and returns what the predictor had expected to survive of its eden, if it can say. */
    public @Nullable Long learn(YoungOutcome outcome, long scannedCards) {
        dirtyCards.add(scannedCards);
        bytesByAge = outcome.bytesByAge();
        if (outcome.basis() == YoungOutcome.Basis.NONE) {
            return null;
        }
        // The seed guards a pause goal while nothing is known. Where we only watch a JVM, it would be a wrong forecast.
        boolean watching = outcome.basis() != YoungOutcome.Basis.OBJECTS;
        double regions = (double) outcome.edenBytes() / settings.regionBytes();
        Long predicted = watching && !eden.isMeasured()
                ? null
                : Math.round(eden.survivingRegions(regions) * settings.regionBytes());
        record(eden, outcome.eden(), watching);
        record(survivor, outcome.survivor(), watching);
        return predicted;
    }

    private void record(SurvivorRateGroup group, SurvivalRates rates, boolean watching) {
        if (watching && rates.rates().length > 0) {
            group.dropSeed();
        }
        group.record(rates, !settings.jdk17());
    }

    /** @param mixedMillis what the old regions that the next cycle must take add to its pause, or 0 */
    public void plan(Occupancy occupancy, double mixedMillis) {
        heap = occupancy;
        int survivors = heap.survivorRegions();
        double survivorBytes = survivor.survivingRegions(survivors) * settings.regionBytes();
        double baseMillis = pauses.fixedMillis() + pauses.millis(survivors, survivorBytes, (long) dirtyCards.predict());
        var sizer = new YoungSizer(settings, eden, pauses);
        edenRegions = sizer.edenRegions(heap, baseMillis, mixedMillis);
        predictedPauseMillis = baseMillis + sizer.millis(edenRegions);
    }

    public int edenRegions() {
        return edenRegions;
    }

    public int maxSurvivorRegions() {
        return Tenuring.survivorRegions(youngRegions(), settings.survivorRatio());
    }

    public int tenuringThreshold() {
        return Tenuring.threshold(
                bytesByAge, Tenuring.desiredSurvivorBytes(youngRegions(), settings), settings.maxTenuringThreshold());
    }

    /** What the pause goal leaves for old regions. */
    public double spareMillis() {
        return settings.pauseGoalMillis() - predictedPauseMillis;
    }

    public long markingThresholdBytes() {
        long capacity = bytes(heap.capacityRegions());
        if (settings.fixedMarkingPercent() > 0) {
            return capacity * settings.fixedMarkingPercent() / 100;
        }
        return markingThreshold.bytes(Math.max(capacity, settings.maxHeapBytes()), capacity, bytes(youngRegions()));
    }

    public PolicyState state(@Nullable Long jvmYoungBytes) {
        return new PolicyState(
                bytes(heap.capacityRegions()),
                bytes(youngRegions()),
                jvmYoungBytes,
                predictedPauseMillis,
                tenuringThreshold(),
                markingThresholdBytes());
    }

    public List<SurvivorPrediction> predictions() {
        var rows = new ArrayList<SurvivorPrediction>();
        eden.addRowsTo(rows);
        survivor.addRowsTo(rows);
        return rows;
    }

    public void transfer(Archive archive) {
        eden.transfer(archive);
        survivor.transfer(archive);
        pauses.transfer(archive);
        markingThreshold.transfer(archive);
        dirtyCards.transfer(archive);
        settings = archive.record(settings, PolicySettings.class);
        heap = archive.record(heap, Occupancy.class);
        bytesByAge = archive.longs(bytesByAge);
        edenRegions = archive.value(edenRegions);
        predictedPauseMillis = archive.value(predictedPauseMillis);
    }

    private int youngRegions() {
        return edenRegions + heap.survivorRegions();
    }

    private long bytes(int regions) {
        return regions * settings.regionBytes();
    }
}
