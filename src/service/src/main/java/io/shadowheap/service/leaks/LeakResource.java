package io.shadowheap.service.leaks;

import io.shadowheap.engine.compare.Comparison;
import io.shadowheap.engine.compare.Moment;
import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.Suspect;
import io.shadowheap.engine.report.Verdict;
import io.shadowheap.service.history.Analyses;
import io.shadowheap.service.history.Moments;
import io.shadowheap.service.history.Run;
import io.shadowheap.service.history.RunPath;
import io.shadowheap.service.http.Problem;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** What grows, and what has changed. */
@Path("runs")
public class LeakResource {
    private static final int HISTORY_POINTS = 300;

    @GET
    @Path("{run}/verdict")
    public Verdict verdict(@BeanParam RunPath run) {
        return Analyses.verdict(run.find().id).orElse(Verdict.NO_MARKING);
    }

    @GET
    @Path("{run}/suspects")
    public List<Suspect> suspects(@BeanParam RunPath path, @BeanParam AsOf asOf) {
        Run run = path.find();
        return asOf.analysedCycle(run)
                .map(cycleNo -> Analyses.suspects(run.id, cycleNo))
                .orElse(List.of());
    }

    @GET
    @Path("{run}/holders")
    public List<HeapAnalysis.Holder> holders(@BeanParam RunPath path, @BeanParam AsOf asOf) {
        Run run = path.find();
        return asOf.analysedCycle(run)
                .map(cycleNo -> Analyses.outline(run.id, cycleNo).holders())
                .orElse(List.of());
    }

    /** The curve of the holder whose steps are given, each as a {@code path} parameter. */
    @GET
    @Path("{run}/holders/history")
    public List<Analyses.Reading> history(@BeanParam RunPath run, @RestQuery List<String> path) {
        return Analyses.history(run.find(), path, HISTORY_POINTS);
    }

    /** One side of a comparison, for a client that has the other in a file. */
    @GET
    @Path("{run}/moment")
    public Moment moment(@BeanParam RunPath run, @RestQuery @Nullable String cycle) {
        return Moments.of(run.find(), cycle);
    }

    /** What changed from the base, which is another run or an earlier marking of this one. */
    @GET
    @Path("{run}/diff")
    public Comparison diff(
            @BeanParam RunPath path,
            @RestQuery @Nullable String cycle,
            @RestQuery @Nullable String base,
            @RestQuery @Nullable String baseCycle) {
        Run run = path.find();
        if (base == null && baseCycle == null) {
            throw Problem.badRequest("say what to compare with: base=RUN, baseCycle=N or both");
        }
        Run baseRun = base == null
                ? run
                : Run.lookUp(base).orElseThrow(() -> Problem.notFound("there is no run with the id or name " + base));
        return Comparison.of(Moments.of(baseRun, baseCycle), Moments.of(run, cycle));
    }
}
