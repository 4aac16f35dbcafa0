package io.shadowheap.formats;

import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.engine.report.RunSummary;
import io.shadowheap.engine.report.SiteStats;
import io.shadowheap.engine.report.SummaryCollector;
import io.shadowheap.events.Event;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What the real engine makes of some files. */
public final class Analysis implements ReportSink {
    private final SummaryCollector collector = new SummaryCollector();
    public final List<CycleReport> markings = new ArrayList<>();

    public static Analysis of(Path... files) {
        return of(ReadOptions.DEFAULTS, files);
    }

    public static Analysis of(ReadOptions options, Path... files) {
        var analysis = new Analysis();
        try (var engine = new Engine(EngineSettings.defaults(), analysis)) {
            RunFiles.read(List.of(files), options, engine);
        }
        return analysis;
    }

    public RunSummary summary() {
        return collector.summary();
    }

    /** Live instances, or all of them where there is no liveness. */
    public long instances(String className) {
        return summary().classes().stream()
                .filter(row -> row.name().equals(className))
                .mapToLong(RunSummary.ClassRow::instances)
                .sum();
    }

    @Override
    public void cycle(CycleReport report) {
        collector.cycle(report);
        if (report.marking() != null) {
            markings.add(report);
        }
    }

    @Override
    public void observed(long micros, Event event) {
        collector.observed(micros, event);
    }

    @Override
    public void sites(long cycleNo, List<SiteStats> sites) {
        collector.sites(cycleNo, sites);
    }
}
