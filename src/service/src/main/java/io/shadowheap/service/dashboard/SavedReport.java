package io.shadowheap.service.dashboard;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.HeapObject;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.engine.report.SiteStats;
import io.shadowheap.engine.report.Verdict;
import io.shadowheap.events.Event;
import io.shadowheap.events.Gap;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.Notice;
import io.shadowheap.events.RunStarted;
import io.shadowheap.service.history.Analyses;
import io.shadowheap.service.history.Cycle;
import io.shadowheap.service.history.CycleResource;
import io.shadowheap.service.history.Observations.Stored;
import io.shadowheap.service.history.Run;
import io.shadowheap.service.history.RunState;
import io.shadowheap.service.history.TimelineResource.Marking;
import io.shadowheap.service.json.Json;
import io.shadowheap.service.timeline.Chart;
import io.shadowheap.service.timeline.Measurements;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps of a run's reports what the dashboard would ask the service for, in bounded memory, and makes a page of it. */
public final class SavedReport implements ReportSink {
    private static final int LATEST_CYCLES = 100;
    private static final int MARKINGS = 24;
    private static final int ANALYSES = 120;
    private static final int NOTES = 50;
    private static final int POINTS = 2_000;
    private static final int BUCKETS = 500_000;

    private record Holders(long cycleNo, long micros, List<HeapAnalysis.Holder> holders) {}

    private final Run run = new Run();
    private final Map<String, Object> answers = new HashMap<>();
    private final Measurements measurements = new Measurements();
    private final Deque<CycleReport> latestCycles = new ArrayDeque<>();
    private final Thinned<CycleReport> markings = new Thinned<>(MARKINGS);
    private final Thinned<Holders> holders = new Thinned<>(ANALYSES);
    private final List<Stored<Event>> notices = new ArrayList<>();
    private final List<Stored<Event>> gaps = new ArrayList<>();
    private @Nullable HeapAnalysis analysis;

    public SavedReport() {
        run.state = RunState.ENDED;
        answers.putAll(Map.of("", run, "verdict", Verdict.NO_MARKING, "notices", notices, "gaps", gaps));
        Stream.of("jvm-descriptions", "predictor", "sites", "suspects", "dominators", "packages", "loaders", "threads")
                .forEach(list -> answers.put(list, List.of()));
    }

    @Override
    public void cycle(CycleReport report) {
        measurements.cycle(report);
        measurements.batch().shrinkTo(BUCKETS);
        run.count(report);
        latestCycles.addFirst(report);
        if (latestCycles.size() > LATEST_CYCLES) {
            latestCycles.removeLast();
        }
        if (report.marking() != null) {
            markings.add(report);
        }
        if (!report.predictions().isEmpty()) {
            answers.put("predictor", report.predictions());
        }
    }

    @Override
    public void analysis(HeapAnalysis latest) {
        analysis = latest;
        holders.add(new Holders(latest.cycleNo(), latest.micros(), latest.holders()));
    }

    @Override
    public void verdict(Verdict verdict) {
        answers.put("verdict", verdict);
    }

    @Override
    public void sites(long cycleNo, List<SiteStats> sites) {
        answers.put("sites", sites);
    }

    @Override
    public void observed(long micros, Event event) {
        measurements.observed(micros, event);
        measurements.batch().shrinkTo(BUCKETS);
        run.observations++;
        if (event instanceof RunStarted started) {
            run.describe(started);
        } else if (event instanceof JvmDescribed) {
            answers.put("jvm-descriptions", List.of(event));
        } else if (event instanceof Notice || event instanceof Gap) {
            run.partial |= event instanceof Notice notice && notice.kind() == Notice.Kind.PARTIAL;
            List<Stored<Event>> notes = event instanceof Gap ? gaps : notices;
            if (notes.size() < NOTES) {
                notes.add(new Stored<>(run.observations, micros, null, event));
            }
        }
    }

    /** To be called once, after the run. */
    public String html() throws IOException {
        run.extend(measurements.extent());
        long firstMicros = run.firstMicros == null ? 0 : run.firstMicros;
        answers.put("timeline", Chart.of(measurements.batch(), firstMicros, run.lastMicros, POINTS));
        addCycles();
        addMarkings();
        if (analysis != null) {
            addAnalysis(analysis);
        }
        return SinglePage.with(answers);
    }

    private void addCycles() {
        answers.put(
                "cycles",
                latestCycles.stream()
                        .map(report -> Cycle.of(run, report.cycleNo(), report, true))
                        .toList());
        Stream.concat(latestCycles.stream(), markings.items().stream()).forEach(report -> {
            ObjectNode tree = Json.MAPPER.valueToTree(report);
            answers.put("cycles/" + report.cycleNo(), tree.remove(List.of("regions", "classes")));
        });
    }

    private void addMarkings() {
        List<Marking> listed = new ArrayList<>();
        for (CycleReport report : markings.items()) {
            listed.add(new Marking(
                    report.cycleNo(), report.endMicros(), report.heap().liveBytes()));
            answers.put("regions?cycle=" + report.cycleNo(), report.regions());
        }
        answers.put("markings", listed);
        if (!listed.isEmpty()) {
            CycleReport last = markings.items().get(listed.size() - 1);
            Map<String, Long> retained = new HashMap<>();
            if (analysis != null) {
                analysis.classes().forEach(row -> retained.put(row.name(), row.retainedBytes()));
            }
            answers.put("regions", last.regions());
            answers.put(
                    "classes",
                    last.classes().stream()
                            .map(row -> new CycleResource.ClassRow(row, retained.get(row.name())))
                            .toList());
        }
    }

    private void addAnalysis(HeapAnalysis last) {
        answers.putAll(Map.of(
                "suspects", last.suspects(),
                "packages", last.packages(),
                "loaders", last.loaders(),
                "threads", last.threads()));
        for (HeapObject object : last.objects()) {
            answers.put("dominators/" + object.id(), object);
            answers.put("dominators?parent=" + object.id(), List.of());
        }
        answers.putAll(last.objects().stream()
                .collect(Collectors.groupingBy(object ->
                        object.dominatorId() == null ? "dominators" : "dominators?parent=" + object.dominatorId())));
        last.suspects().forEach(suspect -> addCurve(suspect.path()));
    }

    private void addCurve(List<String> path) {
        String query = path.stream()
                .map(step -> "path=" + URLEncoder.encode(step, StandardCharsets.UTF_8))
                .collect(Collectors.joining("&"));
        answers.put(
                "holders/history?" + query,
                holders.items().stream()
                        .flatMap(moment -> moment.holders.stream()
                                .filter(holder -> holder.path().equals(path))
                                .map(holder -> new Analyses.Reading(moment.cycleNo, moment.micros, holder.heldBytes())))
                        .toList());
    }
}
