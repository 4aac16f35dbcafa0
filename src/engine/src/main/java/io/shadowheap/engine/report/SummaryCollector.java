package io.shadowheap.engine.report;

import io.shadowheap.events.Event;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.Notice;
import io.shadowheap.events.RunStarted;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps just enough of a run's reports for its {@link RunSummary}. */
public final class SummaryCollector implements ReportSink {
    private final List<Notice> notices = new ArrayList<>();
    private final Deque<RunSummary.CollectionRow> collections = new ArrayDeque<>();
    private String name = "";
    private List<SiteStats> sites = List.of();
    private @Nullable JvmDescribed jvm;
    private RunSummary.@Nullable Marking marking;
    private @Nullable HeapAnalysis analysis;
    private @Nullable Verdict verdict;

    @Override
    public void analysis(HeapAnalysis latest) {
        analysis = latest;
    }

    @Override
    public void verdict(Verdict latest) {
        verdict = latest;
    }

    @Override
    public void cycle(CycleReport report) {
        if (report.marking() != null) {
            marking = new RunSummary.Marking(report.heap(), report.classes(), report.regions(), report.phases());
        }
    }

    @Override
    public void observed(long micros, Event event) {
        if (event instanceof JvmCollection collection) {
            collections.add(RunSummary.CollectionRow.of(collection));
            if (collections.size() > RunSummary.MAX_COLLECTIONS) {
                collections.remove();
            }
        } else if (event instanceof RunStarted started) {
            name = started.name();
        } else if (event instanceof JvmDescribed described) {
            jvm = described;
        } else if (event instanceof Notice notice) {
            notices.add(notice);
        }
    }

    @Override
    public void sites(long cycleNo, List<SiteStats> totals) {
        sites = totals;
    }

    public RunSummary summary() {
        return RunSummary.of(name, notices, jvm, marking, analysis, verdict, sites, List.copyOf(collections));
    }
}
