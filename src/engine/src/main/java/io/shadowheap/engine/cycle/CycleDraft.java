package io.shadowheap.engine.cycle;

import io.shadowheap.engine.report.CardSource;
import io.shadowheap.engine.report.CardStats;
import io.shadowheap.engine.report.ClassLiveness;
import io.shadowheap.engine.report.EvacuationStats;
import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.HeapTotals;
import io.shadowheap.engine.report.MarkingStats;
import io.shadowheap.engine.report.ReferenceStats;
import io.shadowheap.engine.report.RegionLiveness;
import io.shadowheap.engine.report.RootStats;
import io.shadowheap.engine.report.WorkerStats;
import io.shadowheap.engine.work.PhaseClock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The report of a cycle under way. Each phase adds what it counted. */
final class CycleDraft {
    enum Kind {
        YOUNG,
        MIXED,
        MARK,
        FULL
    }

    final Cause cause;
    final long startMicros;
    final PhaseClock phases = new PhaseClock();
    final List<WorkerStats> workers = new ArrayList<>();
    final List<RootStats> roots = new ArrayList<>();
    final List<CardStats> cards = new ArrayList<>();

    Kind kind;
    boolean duringMarking;
    HeapTotals heap = new HeapTotals(0, 0, null, null, 0, 0);
    List<ReferenceStats> references = List.of();
    List<CardSource> cardSources = List.of();
    List<RegionLiveness> regions = List.of();
    List<ClassLiveness> classes = List.of();

    @Nullable
    Long jvmCollectionId;

    @Nullable
    Long jvmYoungBytes;

    @Nullable
    MarkingStats marking;

    @Nullable
    EvacuationStats evacuation;

    @Nullable
    HeapAnalysis analysis;

    CycleDraft(Kind kind, Cause cause, long startMicros) {
        this.kind = kind;
        this.cause = cause;
        this.startMicros = startMicros;
    }
}
