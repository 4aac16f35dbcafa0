package io.shadowheap.engine.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the old generation's cards. A walked run's dirty cards are the old objects that changed between walks,
 * not each write.
 *
 * @param pass {@code scan} (the read table, to find survivors) or {@code update} (the write table, after they moved)
 * @param scope {@code scan} for this pass, {@code worker} for one worker's share of it, {@code run} for all so far
 * @param spreads how the figures of single chunks are distributed
 */
public record CardStats(
        String pass,
        String scope,
        @Nullable Integer worker,
        long chunks,
        long dirtyCards,
        long cleanCards,
        long longestDirtyRun,
        long longestCleanRun,
        long alternations,
        long objectsScanned,
        List<Quartiles> spreads) {

    /**
     * @param measure {@code dirty-cards}, {@code clean-cards}, {@code longest-dirty-run}, {@code longest-clean-run},
     *     {@code alternations} or {@code objects-scanned}
     */
    public record Quartiles(String measure, long min, long lower, long median, long upper, long max) {}
}
