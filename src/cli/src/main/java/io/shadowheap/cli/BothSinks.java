package io.shadowheap.cli;

import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.engine.report.SiteStats;
import io.shadowheap.engine.report.Verdict;
import io.shadowheap.events.Event;
import java.util.List;

record BothSinks(ReportSink first, ReportSink second) implements ReportSink {
    @Override
    public void cycle(CycleReport report) {
        first.cycle(report);
        second.cycle(report);
    }

    @Override
    public void analysis(HeapAnalysis analysis) {
        first.analysis(analysis);
        second.analysis(analysis);
    }

    @Override
    public void verdict(Verdict verdict) {
        first.verdict(verdict);
        second.verdict(verdict);
    }

    @Override
    public void observed(long micros, Event event) {
        first.observed(micros, event);
        second.observed(micros, event);
    }

    @Override
    public void sites(long cycleNo, List<SiteStats> sites) {
        first.sites(cycleNo, sites);
        second.sites(cycleNo, sites);
    }
}
