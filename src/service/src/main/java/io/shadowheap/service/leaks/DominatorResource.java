package io.shadowheap.service.leaks;

import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.HeapObject;
import io.shadowheap.engine.report.ThreadStack;
import io.shadowheap.service.history.Analyses;
import io.shadowheap.service.history.Run;
import io.shadowheap.service.history.RunPath;
import io.shadowheap.service.http.Problem;
import io.shadowheap.service.storage.Sql;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Who retains the heap. */
@Path("runs")
public class DominatorResource {

    /** The objects that one dominates directly; without a parent, those that none does. */
    @GET
    @Path("{run}/dominators")
    public List<HeapObject> dominators(
            @BeanParam RunPath path, @BeanParam AsOf asOf, @RestQuery @Nullable String parent) {
        Run run = path.find();
        if (parent != null) {
            return Analyses.objects(
                    run.id,
                    asOf.cycleNo(run),
                    "dominator_id = ?",
                    find(run, asOf, parent).id());
        }
        List<HeapObject> top = Analyses.objects(run.id, asOf.cycleNo(run), "dominator_id is null");
        if (top.isEmpty()) {
            asOf.refuseIfReplaced(run);
        }
        return top;
    }

    @GET
    @Path("{run}/dominators/{id}")
    public HeapObject object(@BeanParam RunPath run, @BeanParam AsOf asOf, @RestPath String id) {
        return find(run.find(), asOf, id);
    }

    private static HeapObject find(Run run, AsOf asOf, String id) {
        return Analyses.objects(run.id, asOf.cycleNo(run), "id = ?", Sql.storable(id.toLowerCase(Locale.ROOT))).stream()
                .findFirst()
                .orElseThrow(
                        () -> Problem.notFound("object " + id + " is not among the largest, which alone are kept"));
    }

    @GET
    @Path("{run}/packages")
    public List<HeapAnalysis.Retained> packages(@BeanParam RunPath run, @BeanParam AsOf asOf) {
        return part(run, asOf, Analyses.Details::packages);
    }

    @GET
    @Path("{run}/loaders")
    public List<HeapAnalysis.Retained> loaders(@BeanParam RunPath run, @BeanParam AsOf asOf) {
        return part(run, asOf, Analyses.Details::loaders);
    }

    @GET
    @Path("{run}/paths")
    public List<HeapAnalysis.ClassPath> paths(
            @BeanParam RunPath run, @BeanParam AsOf asOf, @RestQuery("class") @Nullable String className) {
        return part(run, asOf, Analyses.Details::paths).stream()
                .filter(path -> className == null || path.className().equals(className))
                .toList();
    }

    @GET
    @Path("{run}/threads")
    public List<ThreadStack> threads(@BeanParam RunPath run, @BeanParam AsOf asOf) {
        return part(run, asOf, Analyses.Details::threads);
    }

    private static <T> List<T> part(RunPath run, AsOf asOf, Function<Analyses.Details, List<T>> part) {
        return asOf.details(run.find()).map(part).orElse(List.of());
    }
}
