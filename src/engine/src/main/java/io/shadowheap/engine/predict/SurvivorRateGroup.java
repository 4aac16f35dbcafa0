package io.shadowheap.engine.predict;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.report.SurvivorPrediction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Predicts, for eden or for the survivor regions, what share of a region of each age survives a young cycle. */
public final class SurvivorRateGroup {
    private static final double SEED_RATE = 0.4;

    private final String name;
    private final List<DecayingSequence> byAge = new ArrayList<>();
    private double[] runningSums = {SEED_RATE};
    private double lastPrediction = SEED_RATE;
    private boolean measured;

    public SurvivorRateGroup(String name) {
        this.name = name;
        byAge.add(new DecayingSequence());
        byAge.get(0).add(SEED_RATE);
    }

    /** Whether any cycle has fed it. */
    public boolean isMeasured() {
        return measured;
    }

    /** Has the first cycle's rates stand in place of the seed, rather than follow it. */
    public void dropSeed() {
        if (!measured) {
            byAge.set(0, new DecayingSequence());
        }
    }

    /** @param seedsNewAges whether an age that is new begins with the latest sample of the one before, as on JDK 25 */
    public void record(SurvivalRates survival, boolean seedsNewAges) {
        int regions = survival.rates().length;
        if (regions == 0) {
            return;
        }
        while (byAge.size() < regions) {
            DecayingSequence previous = byAge.get(byAge.size() - 1);
            var added = new DecayingSequence();
            if (seedsNewAges && previous.count() > 0) {
                added.add(previous.last());
            }
            byAge.add(added);
        }
        if (runningSums.length < byAge.size()) {
            runningSums = new double[byAge.size()];
        }
        double sum = 0;
        for (int age = 0; age < byAge.size(); age++) {
            int sampled = Math.min(age, regions - 1);
            byAge.get(age).add(survival.rates()[sampled], survival.samplingVariances()[sampled]);
            lastPrediction = prediction(age);
            sum += lastPrediction;
            runningSums[age] = sum;
        }
        measured = true;
    }

    /** How many regions' worth of the newest {@code regions} will survive. A fraction counts part of the oldest. */
    public double survivingRegions(double regions) {
        int whole = (int) regions;
        return sumOfFirst(whole) + (regions - whole) * (sumOfFirst(whole + 1) - sumOfFirst(whole));
    }

    private double sumOfFirst(int ages) {
        int known = runningSums.length;
        if (ages > known) {
            return runningSums[known - 1] + (ages - known) * lastPrediction;
        }
        return ages == 0 ? 0 : runningSums[ages - 1];
    }

    private double prediction(int age) {
        return Math.min(1, byAge.get(age).predict());
    }

    public void addRowsTo(List<SurvivorPrediction> rows) {
        for (int age = 0; age < byAge.size(); age++) {
            DecayingSequence rates = byAge.get(age);
            rows.add(new SurvivorPrediction(
                    name,
                    age,
                    rates.count(),
                    rates.last(),
                    rates.mean(),
                    rates.deviation(),
                    prediction(age),
                    runningSums[age]));
        }
    }

    void transfer(Archive archive) {
        archive.each(byAge, known -> {
            DecayingSequence rates = Objects.requireNonNullElseGet(known, DecayingSequence::new);
            rates.transfer(archive);
            return rates;
        });
        runningSums = archive.doubles(runningSums);
        lastPrediction = archive.value(lastPrediction);
        measured = archive.value(measured);
    }
}
