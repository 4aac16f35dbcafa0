package io.shadowheap.engine.whatif;

import java.util.List;

/**
 * Where in eden the survivors lie that die before their second collection. If they are all the very newest, a smaller eden has
 * as many; if they are spread out, fewer. An age table cannot tell, and samples can.
 */
final class EarlyDeaths {
    private static final double USUAL_EXPONENT = 0.3;

    private final double exponent;
    private final double doubt;

    EarlyDeaths(Evidence evidence, Recorded recorded, List<Cohort> cohorts) {
        double surviving = 0;
        double lasting = 0;
        for (Cohort cohort : cohorts) {
            if (cohort.steps() > 1) {
                surviving += cohort.survivingBytes.getDouble(0);
                lasting += cohort.survivingBytes.getDouble(0) * Survival.lastingShare(cohort);
            }
        }
        int regions = recorded.settings.regionsFor(Math.round(recorded.meanEdenBytes()));
        int newest = (regions + 3) / 4;
        double all = sum(evidence.edenRates(), regions);
        double brief = 1 - lasting / Math.max(1, surviving);
        if (all == 0 || newest == regions || brief < 0.05) {
            exponent = USUAL_EXPONENT;
            doubt = 0.5;
            return;
        }
        double part = (double) newest / regions;
        double briefInNewest = (sum(evidence.edenRates(), newest) / all - (1 - brief) * part) / brief;
        exponent = Math.log(Math.max(part, Math.min(1, briefInNewest))) / Math.log(part);
        doubt = 0.25;
    }

    private static double sum(List<List<Double>> ratesByCycle, int regions) {
        return ratesByCycle.stream()
                .flatMap(rates -> rates.stream().limit(regions))
                .mapToDouble(Double::doubleValue)
                .sum();
    }

    /** The share of those survivors among the newest part x of eden is x to this power. */
    double exponent(Guess guess) {
        return Math.max(0, Math.min(1, exponent + guess.of(doubt, 0, -doubt)));
    }
}
