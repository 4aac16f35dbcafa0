package io.shadowheap.engine.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One completed cycle of our collector.
 *
 * @param cycleNo counts a run's cycles from 1, in the order of completion
 * @param kind {@code young}, {@code mixed}, {@code mark} or {@code full}
 * @param cause {@code eden-full}, {@code jvm-collection}, {@code occupancy}, {@code interval}, {@code walk}, {@code
 *     dump}, {@code heap-exhausted}, {@code requested} or {@code end-of-run}
 * @param startMicros stream time; for a marking, that of its snapshot
 * @param jvmCollectionId the observed JVM's collection that a young cycle followed
 * @param duringMarking whether a young cycle ran in the midst of a marking
 * @param phases in order, each followed by its parts
 * @param regions for markings and full cycles
 * @param classes for markings and full cycles: every class with instances, most live bytes first
 */
public record CycleReport(
        long cycleNo,
        String kind,
        String cause,
        long startMicros,
        long endMicros,
        @Nullable Long jvmCollectionId,
        boolean duringMarking,
        HeapTotals heap,
        @Nullable MarkingStats marking,
        @Nullable EvacuationStats evacuation,
        PolicyState policy,
        List<PhaseTime> phases,
        List<WorkerStats> workers,
        List<RootStats> roots,
        List<ReferenceStats> references,
        List<CardStats> cards,
        List<CardSource> cardSources,
        List<RegionLiveness> regions,
        List<ClassLiveness> classes,
        List<SurvivorPrediction> predictions) {

    /** Our own time: the sum of the top-level phases. */
    public double millis() {
        return phases.stream()
                .filter(phase -> phase.depth() == 0)
                .mapToDouble(PhaseTime::millis)
                .sum();
    }
}
