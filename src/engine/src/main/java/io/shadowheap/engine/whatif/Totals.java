package io.shadowheap.engine.whatif;

import java.util.function.DoubleBinaryOperator;

/**
 * What a collector does over a stretch of a run.
 *
 * @param youngCollections mixed ones too
 * @param copiedBytes by those
 * @param pauseMillis of all collections and markings
 */
public record Totals(
        long youngCollections,
        long copiedBytes,
        long promotedBytes,
        double pauseMillis,
        double longestPauseMillis,
        long markings,
        long fullCollections) {

    /** Figure by figure. */
    Totals combine(Totals other, DoubleBinaryOperator how) {
        return new Totals(
                Math.round(how.applyAsDouble(youngCollections, other.youngCollections)),
                Math.round(how.applyAsDouble(copiedBytes, other.copiedBytes)),
                Math.round(how.applyAsDouble(promotedBytes, other.promotedBytes)),
                how.applyAsDouble(pauseMillis, other.pauseMillis),
                how.applyAsDouble(longestPauseMillis, other.longestPauseMillis),
                Math.round(how.applyAsDouble(markings, other.markings)),
                Math.round(how.applyAsDouble(fullCollections, other.fullCollections)));
    }
}
