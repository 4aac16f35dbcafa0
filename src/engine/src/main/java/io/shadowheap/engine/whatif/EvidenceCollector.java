package io.shadowheap.engine.whatif;

import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.engine.report.SiteStats;
import io.shadowheap.engine.report.SurvivorPrediction;
import io.shadowheap.engine.report.Verdict;
import io.shadowheap.events.Event;
import io.shadowheap.events.Gap;
import io.shadowheap.events.Heartbeat;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.WalkEnded;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Keeps of a run's reports what a what-if needs, in bounded memory. */
public final class EvidenceCollector implements ReportSink {
    private final Deque<JvmCollection> collections = new ArrayDeque<>();
    private final Deque<Evidence.Walk> walks = new ArrayDeque<>();
    private final Deque<Evidence.Marking> markings = new ArrayDeque<>();
    private final Deque<Evidence.Beat> heartbeats = new ArrayDeque<>();
    private final Deque<List<Double>> edenRates = new ArrayDeque<>();
    private final long fromMicros;
    private final long toMicros;
    private JvmDescribed jvm = JvmDescribed.UNKNOWN;
    private List<SiteStats> sites = List.of();
    private boolean leaking;

    /** Looks only at the stream's time from one moment to another. */
    public EvidenceCollector(long fromMicros, long toMicros) {
        this.fromMicros = fromMicros;
        this.toMicros = toMicros;
    }

    public EvidenceCollector() {
        this(0, Long.MAX_VALUE);
    }

    @Override
    public void cycle(CycleReport report) {
        if (!covers(report.startMicros())) {
            return;
        }
        if (report.cause().equals("walk") && report.heap().liveBytes() != null) {
            keep(
                    markings,
                    new Evidence.Marking(report.startMicros(), report.heap().liveBytes()),
                    Evidence.MAX_WALKS);
        } else if (report.evacuation() != null && report.evacuation().basis().equals("samples")) {
            List<Double> rates = report.predictions().stream()
                    .filter(row -> row.group().equals("eden"))
                    .map(SurvivorPrediction::lastRate)
                    .toList();
            keep(edenRates, rates, Evidence.MAX_EDEN_RATES);
        }
    }

    @Override
    public void observed(long micros, Event event) {
        if (event instanceof JvmDescribed described) {
            jvm = described;
        } else if (!covers(micros)) {
            return;
        } else if (event instanceof JvmCollection collection) {
            keep(collections, collection, Evidence.MAX_COLLECTIONS);
        } else if (event instanceof WalkEnded end) {
            keep(walks, new Evidence.Walk(micros, end), Evidence.MAX_WALKS);
        } else if (event instanceof Heartbeat beat) {
            if (heartbeats.size() > Evidence.FIRST_HEARTBEATS) {
                heartbeats.removeLast();
            }
            heartbeats.add(new Evidence.Beat(micros, beat));
        } else if (event instanceof Gap) {
            List.of(collections, walks, markings, heartbeats, edenRates).forEach(Deque::clear);
        }
    }

    @Override
    public void sites(long cycleNo, List<SiteStats> totals) {
        sites = totals;
    }

    @Override
    public void verdict(Verdict verdict) {
        leaking = verdict.state().equals(Verdict.LEAKING);
    }

    public Evidence evidence() {
        return new Evidence(
                jvm,
                List.copyOf(collections),
                List.copyOf(walks),
                List.copyOf(markings),
                List.copyOf(heartbeats),
                List.copyOf(edenRates),
                sites,
                leaking);
    }

    private boolean covers(long micros) {
        return micros >= fromMicros && micros <= toMicros;
    }

    private static <T> void keep(Deque<T> latest, T item, int most) {
        latest.add(item);
        if (latest.size() > most) {
            latest.remove();
        }
    }
}
