package io.shadowheap.engine.cycle;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.predict.Policy;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.PhaseTime;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.engine.work.PhaseClock;
import io.shadowheap.events.Labels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Numbers cycles as they complete, and sends their reports. */
final class Reporter {
    private final ReportSink sink;
    private final Map<String, PhaseHistory> historyByPhase = new HashMap<>();
    private long cycles;

    Reporter(ReportSink sink) {
        this.sink = sink;
    }

    long cycles() {
        return cycles;
    }

    void complete(CycleDraft draft, long endMicros, Policy policy) {
        sink.cycle(new CycleReport(
                ++cycles,
                Labels.of(draft.kind),
                Labels.of(draft.cause),
                draft.startMicros,
                endMicros,
                draft.jvmCollectionId,
                draft.duringMarking,
                draft.heap,
                draft.marking,
                draft.evacuation,
                policy.state(draft.jvmYoungBytes),
                phases(draft),
                List.copyOf(draft.workers),
                List.copyOf(draft.roots),
                draft.references,
                List.copyOf(draft.cards),
                draft.cardSources,
                draft.regions,
                draft.classes,
                draft.cause == Cause.DUMP ? List.of() : policy.predictions()));
    }

    private List<PhaseTime> phases(CycleDraft draft) {
        var phases = new ArrayList<PhaseTime>();
        draft.phases.nanosByPath().forEach((path, nanos) -> {
            double millis = PhaseClock.millis(nanos);
            int depth = (int) path.chars().filter(c -> c == '/').count();
            PhaseHistory history = historyByPhase.computeIfAbsent(path, name -> new PhaseHistory());
            phases.add(new PhaseTime(path, depth, millis, history.add(millis)));
        });
        return List.copyOf(phases);
    }

    void transfer(Archive archive) {
        cycles = archive.value(cycles);
        archive.each(new ArrayList<>(historyByPhase.keySet()), known -> {
            String phase = archive.value(Objects.requireNonNullElse(known, ""));
            historyByPhase.computeIfAbsent(phase, name -> new PhaseHistory()).transfer(archive);
            return phase;
        });
    }

    /** Welford's running mean and variance. */
    private static final class PhaseHistory {
        private long count;
        private double mean;
        private double squaredDistances;
        private double max;

        void transfer(Archive archive) {
            count = archive.value(count);
            mean = archive.value(mean);
            squaredDistances = archive.value(squaredDistances);
            max = archive.value(max);
        }

        PhaseTime.Spread add(double millis) {
            double distance = millis - mean;
            mean += distance / ++count;
            squaredDistances += distance * (millis - mean);
            max = Math.max(max, millis);
            return new PhaseTime.Spread(count, mean, Math.sqrt(squaredDistances / count), max);
        }
    }
}
