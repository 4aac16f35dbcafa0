package io.shadowheap.service.history;

import io.shadowheap.engine.report.CardStats;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.EvacuationStats;
import io.shadowheap.engine.report.PhaseTime;
import io.shadowheap.engine.report.ReferenceStats;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Which cycles keep their per-worker and per-age figures. These are tens of kilobytes, and a JVM may have a young
 * collection every second for months.
 */
final class DetailPolicy {
    static final int FIRST_CYCLES = 300;
    static final long INTERVAL_MICROS = TimeUnit.MINUTES.toMicros(1);

    private boolean keepsAll;
    private long lastInterval = -1;

    /** What it remembers between cycles. */
    record State(boolean keepsAll, long lastInterval) {}

    State state() {
        return new State(keepsAll, lastInterval);
    }

    void restore(State state) {
        keepsAll = state.keepsAll;
        lastInterval = state.lastInterval;
    }

    void keepAll(boolean all) {
        keepsAll = all;
    }

    /** To be asked once about each cycle, in order. */
    boolean keepsDetail(CycleReport report) {
        if (report.marking() != null) {
            return true;
        }
        long previous = lastInterval;
        lastInterval = report.endMicros() / INTERVAL_MICROS;
        return keepsAll || report.cycleNo() <= FIRST_CYCLES || lastInterval != previous;
    }

    /** The report with its totals only. */
    static CycleReport totals(CycleReport report) {
        return new CycleReport(
                report.cycleNo(),
                report.kind(),
                report.cause(),
                report.startMicros(),
                report.endMicros(),
                report.jvmCollectionId(),
                report.duringMarking(),
                report.heap(),
                report.marking(),
                report.evacuation() == null ? null : totals(report.evacuation()),
                report.policy(),
                report.phases().stream()
                        .filter(phase -> phase.depth() == 0)
                        .map(phase -> new PhaseTime(phase.name(), 0, phase.millis(), null))
                        .toList(),
                List.of(),
                List.of(),
                report.references().stream()
                        .filter(type -> type.discovered() > 0)
                        .map(DetailPolicy::totals)
                        .toList(),
                report.cards().stream()
                        .filter(pass -> pass.scope().equals("scan") && pass.dirtyCards() > 0)
                        .map(DetailPolicy::totals)
                        .toList(),
                List.of(),
                report.regions(),
                report.classes(),
                List.of());
    }

    private static EvacuationStats totals(EvacuationStats all) {
        return new EvacuationStats(
                all.basis(),
                all.oldRegions(),
                all.movedObjects(),
                all.movedBytes(),
                all.edenBytes(),
                all.predictedSurvivingBytes(),
                all.survivingBytes(),
                all.copiedBytes(),
                all.promotedBytes(),
                List.of());
    }

    private static ReferenceStats totals(ReferenceStats type) {
        return new ReferenceStats(
                type.type(), type.discovered(), type.cleared(), type.enqueued(), type.balanceMillis(), List.of());
    }

    private static CardStats totals(CardStats pass) {
        return new CardStats(
                pass.pass(),
                pass.scope(),
                pass.worker(),
                pass.chunks(),
                pass.dirtyCards(),
                pass.cleanCards(),
                pass.longestDirtyRun(),
                pass.longestCleanRun(),
                pass.alternations(),
                pass.objectsScanned(),
                List.of());
    }
}
