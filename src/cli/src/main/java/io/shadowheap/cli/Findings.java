package io.shadowheap.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.engine.report.RunSummary;
import io.shadowheap.engine.report.SiteStats;
import io.shadowheap.engine.report.SummaryCollector;
import io.shadowheap.engine.report.Verdict;
import io.shadowheap.events.Event;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.OldObjectSeen;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What {@code analyze} keeps of a run: its summary, and the few things more that it tells a person. */
final class Findings implements ReportSink {
    private static final int PATH_STEPS = 3;

    private final SummaryCollector collector = new SummaryCollector();
    private final CollectionDigest collections = new CollectionDigest();
    private final TextTable dumps = new TextTable("Dump", "After", "Objects", "Reachable", "Bytes");
    private final Map<String, Long> oldObjectsByHolder = new HashMap<>();
    private final Consumer<CycleReport> onCycle;
    private List<SiteStats> sites = List.of();
    private int dumpCount;

    Findings(Consumer<CycleReport> onCycle) {
        this.onCycle = onCycle;
    }

    @Override
    public void cycle(CycleReport report) {
        collector.cycle(report);
        if (report.cause().equals("dump")) {
            dumps.row(
                    ++dumpCount,
                    Figures.time(report.startMicros() / 1000.0),
                    report.heap().objects(),
                    report.heap().liveObjects(),
                    report.heap().liveBytes());
        }
        onCycle.accept(report);
    }

    @Override
    public void analysis(HeapAnalysis analysis) {
        collector.analysis(analysis);
    }

    @Override
    public void verdict(Verdict verdict) {
        collector.verdict(verdict);
    }

    @Override
    public void observed(long micros, Event event) {
        collector.observed(micros, event);
        if (event instanceof JvmCollection collection) {
            collections.add(collection);
        } else if (event instanceof OldObjectSeen old && !old.path().isEmpty()) {
            List<String> start =
                    old.path().subList(0, Math.min(PATH_STEPS, old.path().size()));
            oldObjectsByHolder.merge(String.join(" > ", start), 1L, Long::sum);
        }
    }

    @Override
    public void sites(long cycleNo, List<SiteStats> sites) {
        collector.sites(cycleNo, sites);
        this.sites = sites;
    }

    List<SiteStats> sites() {
        return sites;
    }

    RunSummary summary() {
        return collector.summary();
    }

    void print(PrintWriter out, int top) {
        RunSummary summary = summary();
        var text = new SummaryText(out, summary, top);
        text.printTitle();
        LeakText.printSuspects(out, summary);
        if (dumpCount > 1) {
            text.section("Dumps (the rest is about the last)", dumps);
        }
        text.printHeap();
        LeakText.printDominators(text, summary, top);
        LeakText.printThreads(text, summary);
        collections.print(out);
        Map<String, Long> allocatedByClass =
                sites.stream().collect(groupingBy(SiteStats::className, summingLong(SiteStats::allocatedBytes)));
        var classes = new TextTable("Allocated", "<Class");
        largest(allocatedByClass, top).forEach(type -> classes.row(ByteSize.text(type.getValue()), type.getKey()));
        text.section(
                sites.stream().anyMatch(SiteStats::estimated) ? "Allocation, estimated from samples" : "Allocation",
                classes);
        text.printSites();

        var holders = new TextTable("Samples", "<Path from the root");
        largest(oldObjectsByHolder, top).forEach(holder -> holders.row(holder.getValue(), holder.getKey()));
        text.section("Old objects that the JVM sampled", holders);
        text.printNotes();
    }

    private static Stream<Map.Entry<String, Long>> largest(Map<String, Long> totals, int top) {
        return totals.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(top);
    }
}
