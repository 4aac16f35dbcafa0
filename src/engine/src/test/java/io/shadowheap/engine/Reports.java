package io.shadowheap.engine;

import io.shadowheap.engine.report.CardStats;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.MarkingStats;
import io.shadowheap.engine.report.PhaseTime;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.engine.report.RootStats;
import io.shadowheap.engine.report.SiteStats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/** Keeps all of a run's reports, for tests. */
public class Reports implements ReportSink {
    public final List<CycleReport> cycles = new ArrayList<>();
    public final List<HeapAnalysis> analyses = new ArrayList<>();
    public List<SiteStats> sites = List.of();

    @Override
    public void analysis(HeapAnalysis analysis) {
        analyses.add(analysis);
    }

    @Override
    public void cycle(CycleReport report) {
        cycles.add(report);
    }

    @Override
    public void sites(long cycleNo, List<SiteStats> totals) {
        sites = totals;
    }

    public List<CycleReport> ofKind(String kind) {
        return cycles.stream().filter(cycle -> cycle.kind().equals(kind)).toList();
    }

    public CycleReport last() {
        return cycles.get(cycles.size() - 1);
    }

    /** All of each report that must not depend on the workers: everything but times and single workers' counts. */
    public List<String> withoutTimings() {
        return cycles.stream().map(Reports::withoutTimings).toList();
    }

    public List<String> analysesWithoutTimings() {
        return analyses.stream()
                .map(each -> each.toString().replaceFirst("millis=[^,]*", ""))
                .toList();
    }

    public static String withoutTimings(CycleReport cycle) {
        var roots = new TreeMap<String, List<Long>>();
        for (RootStats row : cycle.roots()) {
            roots.merge(
                    row.use() + " " + row.kind(),
                    List.of(row.count(), row.cleared()),
                    (a, b) -> List.of(a.get(0) + b.get(0), a.get(1) + b.get(1)));
        }
        MarkingStats marking = cycle.marking();
        List<CardStats> cards =
                cycle.cards().stream().filter(row -> row.worker() == null).toList();
        return Arrays.asList(
                        cycle.cycleNo(),
                        cycle.kind(),
                        cycle.cause(),
                        cycle.startMicros(),
                        cycle.endMicros(),
                        cycle.jvmCollectionId(),
                        cycle.duringMarking(),
                        cycle.heap(),
                        marking == null ? null : marking.toString().replaceFirst("overflows=\\d+", ""),
                        cycle.evacuation(),
                        cycle.policy(),
                        cycle.phases().stream().map(PhaseTime::name).toList(),
                        roots,
                        cycle.references().stream()
                                .map(row -> List.of(row.type(), row.discovered(), row.cleared(), row.enqueued()))
                                .toList(),
                        cards,
                        cycle.cardSources(),
                        cycle.regions(),
                        cycle.classes(),
                        cycle.predictions())
                .toString();
    }
}
