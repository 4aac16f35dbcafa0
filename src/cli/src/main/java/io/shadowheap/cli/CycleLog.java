package io.shadowheap.cli;

import static io.shadowheap.cli.Figures.count;
import static io.shadowheap.cli.Figures.decimal;
import static io.shadowheap.cli.Figures.percent;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.shadowheap.engine.report.CardStats;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.EvacuationStats;
import io.shadowheap.engine.report.HeapTotals;
import io.shadowheap.engine.report.MarkingStats;
import io.shadowheap.engine.report.PhaseTime;
import io.shadowheap.engine.report.PolicyState;
import io.shadowheap.engine.report.ReferenceStats;
import io.shadowheap.engine.report.RegionLiveness;
import io.shadowheap.engine.report.RootStats;
import io.shadowheap.engine.report.WorkerStats;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Prints a cycle of our collector in the manner of a detailed GC log. */
final class CycleLog {
    private static final String INDENT = "  ";

    private record Measure(String name, ToDoubleFunction<WorkerStats> value) {}

    private static final List<Measure> COUNTS = List.of(
            new Measure("objects scanned", WorkerStats::objectsScanned),
            new Measure("references reached", WorkerStats::referencesReached),
            new Measure("regions claimed", WorkerStats::regionsClaimed),
            new Measure("local pushes", WorkerStats::localPushes),
            new Measure("local peak depth", WorkerStats::localPeakDepth),
            new Measure("shared pushes", WorkerStats::sharedPushes),
            new Measure("shared peak depth", WorkerStats::sharedPeakDepth),
            new Measure("steal attempts", WorkerStats::stealAttempts),
            new Measure("steals", WorkerStats::steals),
            new Measure("barrier buffers drained", WorkerStats::buffersDrained),
            new Measure("steps finished", WorkerStats::stepsFinished),
            new Measure("steps out of time", WorkerStats::stepsQuotaUsed),
            new Measure("steps left for buffers", WorkerStats::stepsBuffersWaiting),
            new Measure("steps overflowed", WorkerStats::stepsOverflowed),
            new Measure("steps yielded", WorkerStats::stepsYielded),
            new Measure("steps aborted", WorkerStats::stepsAborted));

    private final PrintWriter out;

    CycleLog(PrintWriter out) {
        this.out = out;
    }

    void print(CycleReport cycle) {
        out.println("[" + decimal(cycle.endMicros() / 1e6, 3) + "s] Cycle " + cycle.cycleNo() + ": " + cycle.kind()
                + " (" + cycle.cause() + ")"
                + (cycle.jvmCollectionId() == null ? "" : " after the JVM's GC(" + cycle.jvmCollectionId() + ")")
                + (cycle.duringMarking() ? " during marking" : "") + ", " + decimal(cycle.millis(), 3)
                + " ms of our time");
        heap(cycle.heap());
        if (cycle.marking() != null) {
            marking(cycle.marking());
        }
        if (cycle.evacuation() != null) {
            evacuation(cycle.evacuation());
        }
        policy(cycle.policy());
        phases(cycle.phases());
        workers(cycle.workers(), cycle.roots());
        references(cycle.references());
        cards(cycle.cards());
        regions(cycle.regions());
        out.println();
    }

    private void heap(HeapTotals heap) {
        Long liveObjects = heap.liveObjects();
        Long liveBytes = heap.liveBytes();
        out.println(INDENT + "Heap: " + count(heap.objects(), "object") + ", " + ByteSize.text(heap.bytes()) + " in "
                + count(heap.regions(), "region") + " of " + ByteSize.text(heap.regionBytes())
                + (liveObjects == null || liveBytes == null
                        ? ""
                        : "; live " + count(liveObjects, "object") + ", " + ByteSize.text(liveBytes)));
    }

    private void marking(MarkingStats marking) {
        out.println(INDENT + "Marking: " + ByteSize.text(marking.softBytes()) + " softly reachable, "
                + ByteSize.text(marking.finalizableBytes()) + " finalizable; "
                + count(marking.youngCycles(), "young cycle") + " in its midst, "
                + count(marking.overflows(), "overflow") + "; " + count(marking.freedRegions(), "region") + " freed, "
                + count(marking.candidateRegions(), "candidate"));
    }

    private void evacuation(EvacuationStats young) {
        if (!young.tellsSurvival()) {
            return;
        }
        Long predicted = young.predictedSurvivingBytes();
        out.println(INDENT + "Eden (from " + young.basis() + "): " + ByteSize.text(young.edenBytes()) + ", of which "
                + ByteSize.text(young.survivingBytes()) + " survived"
                + (predicted == null ? "" : " (predicted " + ByteSize.text(predicted) + ")")
                + "; copied " + ByteSize.text(young.copiedBytes()) + ", promoted "
                + ByteSize.text(young.promotedBytes())
                + (young.oldRegions() == 0 ? "" : "; with " + count(young.oldRegions(), "old region")));
        List<Long> ages = young.bytesByAge();
        String table = IntStream.range(0, ages.size())
                .filter(index -> ages.get(index) > 0)
                .mapToObj(index -> (index + 1) + ": " + ByteSize.text(ages.get(index)))
                .collect(joining(", "));
        if (!table.isEmpty()) {
            out.println(INDENT + "Ages: " + table);
        }
    }

    private void policy(PolicyState policy) {
        out.println(INDENT + "Next: young " + ByteSize.text(policy.youngTargetBytes()) + " of "
                + ByteSize.text(policy.capacityBytes())
                + ", predicted pause " + Figures.time(policy.predictedPauseMillis()) + ", tenuring threshold "
                + policy.tenuringThreshold()
                + ", marking at " + ByteSize.text(policy.markingThresholdBytes()));
    }

    private void phases(List<PhaseTime> phases) {
        var table = new TextTable("<Phase", "ms", "Runs", "Mean", "Deviation", "Max");
        for (PhaseTime phase : phases) {
            PhaseTime.Spread run = requireNonNull(phase.run());
            table.row(
                    INDENT.repeat(phase.depth() + 1)
                            + phase.name().substring(phase.name().lastIndexOf('/') + 1),
                    decimal(phase.millis(), 3),
                    run.count(),
                    decimal(run.meanMillis(), 3),
                    decimal(run.deviationMillis(), 3),
                    decimal(run.maxMillis(), 3));
        }
        table.print(out, INDENT);
    }

    private void workers(List<WorkerStats> workers, List<RootStats> roots) {
        var table = new TextTable("<Per worker", "Min", "Mean", "Max", "Sum", "Workers");
        grouped(workers, WorkerStats::phase).forEach((phase, rows) -> {
            spread(table, INDENT + phase + " (ms)", rows, WorkerStats::millis, 3);
            spread(table, INDENT + INDENT + "termination (ms)", rows, WorkerStats::terminationMillis, 3);
            for (Measure measure : COUNTS) {
                spreadUnlessZero(table, INDENT + INDENT + measure.name, rows, measure.value);
            }
        });
        grouped(roots, root -> root.kind() + " roots, " + root.use()).forEach((kind, rows) -> {
            spread(table, INDENT + kind + " (ms)", rows, RootStats::millis, 3);
            spreadUnlessZero(table, INDENT + INDENT + "roots", rows, RootStats::count);
            spreadUnlessZero(table, INDENT + INDENT + "cleared", rows, RootStats::cleared);
        });
        table.print(out, INDENT);
    }

    private static <T> Map<String, List<T>> grouped(List<T> rows, Function<T, String> key) {
        return rows.stream().collect(groupingBy(key, LinkedHashMap::new, toList()));
    }

    private static <T> void spreadUnlessZero(
            TextTable table, String name, Collection<T> rows, ToDoubleFunction<T> value) {
        if (rows.stream().mapToDouble(value).sum() > 0) {
            spread(table, name, rows, value, 0);
        }
    }

    private static <T> void spread(
            TextTable table, String name, Collection<T> rows, ToDoubleFunction<T> value, int places) {
        var all = rows.stream().mapToDouble(value).summaryStatistics();
        table.row(
                name,
                decimal(all.getMin(), places),
                decimal(all.getAverage(), Math.max(1, places)),
                decimal(all.getMax(), places),
                decimal(all.getSum(), places),
                all.getCount());
    }

    private void references(List<ReferenceStats> references) {
        var table = new TextTable("<References", "Discovered", "Cleared", "Enqueued", "Worker ms");
        for (ReferenceStats type : references) {
            if (type.discovered() > 0) {
                double millis = type.work().stream()
                        .mapToDouble(ReferenceStats.Work::millis)
                        .sum();
                table.row(INDENT + type.type(), type.discovered(), type.cleared(), type.enqueued(), decimal(millis, 3));
            }
        }
        table.print(out, INDENT);
    }

    private void cards(List<CardStats> passes) {
        var table = new TextTable(
                "<Cards", "Chunks", "Dirty", "Clean", "Longest dirty", "Longest clean", "Alternations", "Objects");
        for (CardStats cards : passes) {
            if (cards.chunks() > 0 && !cards.scope().equals("run")) {
                table.row(
                        INDENT + cards.pass() + (cards.worker() == null ? "" : ", worker " + cards.worker()),
                        cards.chunks(),
                        cards.dirtyCards(),
                        cards.cleanCards(),
                        cards.longestDirtyRun(),
                        cards.longestCleanRun(),
                        cards.alternations(),
                        cards.objectsScanned());
            }
        }
        table.print(out, INDENT);
    }

    private void regions(List<RegionLiveness> regions) {
        var table = new TextTable(
                "Region",
                "Start",
                "<Type",
                "Used",
                "Live before",
                "Live",
                "Live/used",
                "Bytes/ms",
                "Remembered",
                "Code roots");
        for (RegionLiveness region : regions) {
            Double efficiency = region.efficiency();
            table.row(
                    Integer.toString(region.index()),
                    "0x" + Long.toHexString(region.start()),
                    region.type(),
                    region.usedBytes(),
                    region.previousLiveBytes(),
                    region.liveBytes(),
                    percent(region.liveBytes(), region.usedBytes()),
                    efficiency == null ? null : decimal(efficiency, 0),
                    region.rememberedCards(),
                    region.codeRoots());
        }
        table.print(out, INDENT);
    }
}
