package io.shadowheap.service.history;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.shadowheap.engine.report.ClassLiveness;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.RegionLiveness;
import io.shadowheap.engine.report.SurvivorPrediction;
import io.shadowheap.service.http.Problem;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** The cycles of our collector. A part of a report comes from the latest cycle that has it, or from the one asked for. */
@Path("runs")
public class CycleResource {
    private static final List<String> LONG_LISTS = List.of("regions", "classes");

    public record ClassRow(
            @JsonUnwrapped ClassLiveness liveness, @Nullable Long retainedBytes) {}

    @GET
    @Path("{run}/cycles")
    public RestResponse<List<Cycle>> cycles(
            @BeanParam RunPath path, @BeanParam Selection selection, @RestQuery List<String> kind) {
        Run run = path.find();
        Selection.Numbers numbers = selection.in(run, "cycles", "cycle_no", "end_micros");
        return selection.page.of(Cycle.select(run.id, numbers, kind), cycle -> cycle.cycleNo);
    }

    @GET
    @Path("{run}/cycles/{cycle}")
    public CycleReport cycle(@BeanParam RunPath run, @RestPath String cycle, @RestQuery List<String> omit) {
        if (!LONG_LISTS.containsAll(omit)) {
            throw Problem.badRequest("omit must be among " + LONG_LISTS + ", not " + omit);
        }
        return numbered(run.find(), cycle, omit);
    }

    @GET
    @Path("{run}/regions")
    public List<RegionLiveness> regions(@BeanParam RunPath run, @RestQuery @Nullable String cycle) {
        return marking(run.find(), cycle, "classes").map(CycleReport::regions).orElse(List.of());
    }

    @GET
    @Path("{run}/classes")
    public List<ClassRow> classes(@BeanParam RunPath run, @RestQuery @Nullable String cycle) {
        Run found = run.find();
        return marking(found, cycle, "regions")
                .map(report -> {
                    Map<String, Long> retained = Analyses.retainedBytes(found.id, report.cycleNo());
                    return report.classes().stream()
                            .map(row -> new ClassRow(row, retained.get(row.name())))
                            .toList();
                })
                .orElse(List.of());
    }

    @GET
    @Path("{run}/predictor")
    public List<SurvivorPrediction> predictor(@BeanParam RunPath run, @RestQuery @Nullable String cycle) {
        return cycle == null
                ? CycleReports.lastWithPredictions(run.find().id)
                        .map(CycleReport::predictions)
                        .orElse(List.of())
                : numbered(run.find(), cycle, LONG_LISTS).predictions();
    }

    static Optional<CycleReport> marking(Run run, @Nullable String cycle, String omitted) {
        if (cycle == null) {
            return Optional.ofNullable(run.lastMarkingNo)
                    .flatMap(last -> CycleReports.find(run.id, last, List.of(omitted)));
        }
        CycleReport report = numbered(run, cycle, List.of(omitted));
        if (report.marking() == null) {
            throw Problem.badRequest(
                    "cycle " + cycle + " is a " + report.kind() + " cycle; only markings measure liveness");
        }
        return Optional.of(report);
    }

    private static CycleReport numbered(Run run, String cycle, List<String> omitted) {
        return CycleReports.find(run.id, Problem.number("cycle", cycle, 1, Long.MAX_VALUE), omitted)
                .orElseThrow(() -> Problem.notFound("there is no cycle " + cycle + "; the run has " + run.cycles));
    }
}
