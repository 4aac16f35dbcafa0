package io.shadowheap.service.history;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.engine.report.SiteStats;
import io.shadowheap.engine.report.Verdict;
import io.shadowheap.events.Event;
import io.shadowheap.events.Notice;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import io.shadowheap.service.json.Json;
import io.shadowheap.service.storage.Row;
import io.shadowheap.service.storage.Sql;
import io.shadowheap.service.timeline.Measurements;
import io.shadowheap.service.timeline.TimelineStore;
import jakarta.persistence.LockModeType;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what one run's engine reports, and stores it in batches. Not thread-safe.
 *
 * <p>Stored cycles are numbered here, so that they go on without holes or repeats even when a run has to continue on a
 * fresh engine.
 */
public final class RunRecorder implements ReportSink {
    private record PendingCycle(CycleReport report, boolean detailed) {}

    private record State(DetailPolicy.State detail, Measurements.State measurements, long latestMicros) {}

    /** Some of the state is in private fields. */
    private static final ObjectMapper STATE_MAPPER =
            Json.MAPPER.copy().setVisibility(PropertyAccessor.FIELD, Visibility.ANY);

    private final UUID runId;
    private final DetailPolicy detail = new DetailPolicy();
    private final Measurements measurements = new Measurements();
    private final List<PendingCycle> cycles = new ArrayList<>();
    private final List<Observations.Pending> observations = new ArrayList<>();
    private @Nullable RunStarted started;
    private @Nullable List<SiteStats> sites;
    /** By the place of its marking among the pending cycles. */
    private final NavigableMap<Integer, HeapAnalysis> analyses = new TreeMap<>();

    private @Nullable Verdict verdict;
    private long latestMicros;
    private int cyclesBeforeSites;
    private boolean partial;
    private boolean ended;
    private boolean muted;
    private @Nullable ClassNames classNames;

    public RunRecorder(UUID runId) {
        this.runId = runId;
    }

    /** While muted, reports are dropped: they are those of a replay, and already stored. */
    public void mute(boolean mute) {
        muted = mute;
    }

    /** What the recorder remembers from one batch to the next, for a checkpoint. */
    public String checkpoint() {
        return STATE_MAPPER
                .valueToTree(new State(detail.state(), measurements.state(), latestMicros))
                .toString();
    }

    public void restore(String checkpoint) {
        try {
            State state = STATE_MAPPER.readValue(checkpoint, State.class);
            detail.restore(state.detail);
            measurements.restore(state.measurements);
            latestMicros = state.latestMicros;
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean hasEnded() {
        return ended;
    }

    public int pendingCycles() {
        return cycles.size();
    }

    @Override
    public void cycle(CycleReport report) {
        latestMicros = report.endMicros();
        boolean detailed = detail.keepsDetail(report);
        if (!muted) {
            measurements.cycle(report);
            cycles.add(new PendingCycle(detailed ? report : DetailPolicy.totals(report), detailed));
        }
    }

    @Override
    public void analysis(HeapAnalysis analysis) {
        if (!muted) {
            analyses.put(cycles.size(), analysis);
        }
    }

    @Override
    public void verdict(Verdict latest) {
        if (!muted) {
            verdict = latest;
        }
    }

    @Override
    public void observed(long micros, Event event) {
        latestMicros = micros;
        if (event instanceof RunStarted start) {
            started = start;
            detail.keepAll(start.source() == RunStarted.Source.EXACT);
        } else if (event instanceof RunEnded) {
            ended = true;
        } else if (muted) {
            measurements.replayed(micros, event);
        } else {
            partial |= event instanceof Notice notice && notice.kind() == Notice.Kind.PARTIAL;
            measurements.observed(micros, event);
            observations.add(new Observations.Pending(micros, (Record) event));
        }
    }

    @Override
    public void sites(long cycleNo, List<SiteStats> totals) {
        if (!muted) {
            sites = totals;
            cyclesBeforeSites = cycles.size();
        }
    }

    /**
     * Stores the batch in one transaction, and keeps it for another try if that fails.
     *
     * @param fence runs first in that transaction, and may throw to store nothing
     * @param progress runs last in that transaction; it may change the run, or throw to store nothing
     */
    public void store(Runnable fence, Consumer<Run> progress) {
        ClassNames known = classNames;
        classNames = null;
        classNames = Sql.inTransaction(() -> {
            fence.run();
            Run run = Run.<Run>findByIdOptional(runId, LockModeType.PESSIMISTIC_WRITE)
                    .orElseGet(() -> Run.create(runId, RunState.RUNNING));
            ClassNames names = known == null ? new ClassNames(runId) : known;
            describe(run);
            if (sites != null) {
                new SiteTotals(runId, run.cycles + cyclesBeforeSites, latestMicros, sites).store();
            }
            analyses.forEach((place, analysis) ->
                    Analyses.insert(run, run.cycles + place, analysis, place.equals(analyses.lastKey()), names));
            if (verdict != null) {
                Analyses.replace(runId, verdict);
            }
            storeCycles(run, names);
            Observations.insert(run, observations);
            run.extend(measurements.extent());
            TimelineStore.append(runId, measurements.batch(), run.lastMicros);
            progress.accept(run);
            return names;
        });
        discard();
    }

    /** Drops the batch. */
    public void discard() {
        cycles.clear();
        observations.clear();
        analyses.clear();
        verdict = null;
        measurements.startBatch();
        sites = null;
        started = null;
    }

    private void describe(Run run) {
        if (started != null) {
            run.describe(started);
        }
        if (partial && !run.partial) {
            run.partial = true;
            Cycle.update("partial = true where runId = ?1", runId);
        }
        if (ended) {
            run.state = RunState.ENDED;
        } else if (run.state == RunState.SILENT) {
            run.state = RunState.RUNNING;
        }
    }

    private void storeCycles(Run run, ClassNames names) {
        List<Row> packed = new ArrayList<>();
        for (PendingCycle pending : cycles) {
            long cycleNo = run.count(pending.report);
            Cycle.of(run, cycleNo, pending.report, pending.detailed).persist();
            packed.add(CycleReports.pack(runId, cycleNo, pending.report, names));
        }
        names.store();
        CycleReports.insert(packed);
    }
}
