package io.shadowheap.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.engine.report.Suspect;
import io.shadowheap.engine.report.Verdict;
import io.shadowheap.events.Event;
import io.shadowheap.events.Gap;
import io.shadowheap.events.Notice;
import io.shadowheap.service.history.Run;
import io.shadowheap.service.json.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code check} judges a run by, from an engine of its own or from the service. */
final class Evidence implements ReportSink {

    record Marking(long micros, long liveBytes) {}

    private final long warmUpMicros;
    private final List<Marking> markings = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();
    private List<Suspect> suspects = List.of();
    private Verdict verdict = Verdict.NO_MARKING;
    private @Nullable String standstill;

    Evidence(long warmUpMicros) {
        this.warmUpMicros = warmUpMicros;
    }

    static Evidence fetch(ServiceClient service, String idOrName, long warmUpMicros) {
        var evidence = new Evidence(warmUpMicros);
        JsonNode found = service.get(ServiceClient.pathOfRun(idOrName));
        boolean walked = found.path("source").asText().equals("agent");
        String run = ServiceClient.pathOfRun(found.path("id").asText());
        evidence.verdict = Json.MAPPER.convertValue(service.get(run + "/verdict"), Verdict.class);
        evidence.suspects = List.of(Json.MAPPER.convertValue(service.get(run + "/suspects"), Suspect[].class));
        String error = found.path("error").asText();
        if (found.path("state").asText().equals("failed") || error.startsWith(Run.WAITING)) {
            evidence.standstill = error;
        }
        service.get(run + "/notices")
                .forEach(notice -> evidence.notices.add(notice.path("message").asText()));
        service.get(run + "/gaps")
                .forEach(gap -> evidence.addGap(gap.path("cause").asText()));
        long after = 0;
        for (JsonNode page; !(page = service.get(run + "/cycles?kind=mark&kind=full&after=" + after)).isEmpty(); ) {
            for (JsonNode cycle : page) {
                after = cycle.path("cycleNo").asLong();
                if (cycle.has("liveBytes")
                        && !(walked && cycle.path("cause").asText().equals("interval"))) {
                    evidence.add(
                            cycle.path("startMicros").asLong(),
                            cycle.path("liveBytes").asLong());
                }
            }
        }
        return evidence;
    }

    private void addGap(String cause) {
        notices.add("Events were lost: " + cause);
    }

    private void add(long micros, long liveBytes) {
        if (micros >= warmUpMicros) {
            markings.add(new Marking(micros, liveBytes));
        }
    }

    @Override
    public void cycle(CycleReport report) {}

    @Override
    public void analysis(HeapAnalysis analysis) {
        suspects = analysis.suspects();
        add(analysis.micros(), analysis.liveBytes());
    }

    @Override
    public void verdict(Verdict latest) {
        verdict = latest;
    }

    @Override
    public void observed(long micros, Event event) {
        if (event instanceof Notice notice) {
            notices.add(notice.message());
        } else if (event instanceof Gap gap) {
            addGap(gap.cause());
        }
    }

    /** Those after the warm-up. */
    List<Marking> markings() {
        return markings;
    }

    List<Suspect> suspects() {
        return suspects;
    }

    Verdict verdict() {
        return verdict;
    }

    /** Why the service has stopped following the run, if it has. */
    @Nullable
    String standstill() {
        return standstill;
    }

    List<String> notices() {
        return notices;
    }

    /** The slope of the live bytes, by least squares; 0 without two markings at different times. */
    double growthPerMinute() {
        double meanMicros =
                markings.stream().mapToLong(Marking::micros).average().orElse(0);
        double meanBytes =
                markings.stream().mapToLong(Marking::liveBytes).average().orElse(0);
        double covariance = 0;
        double variance = 0;
        for (Marking marking : markings) {
            covariance += (marking.micros - meanMicros) * (marking.liveBytes - meanBytes);
            variance += (marking.micros - meanMicros) * (marking.micros - meanMicros);
        }
        return variance == 0 ? 0 : covariance / variance * 60e6;
    }
}
