package io.shadowheap.service.history;

import io.shadowheap.engine.report.RunSummary;
import io.shadowheap.service.storage.Sql;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Runs as wholes. */
@Path("runs")
public class RunResource {
    @GET
    public List<Run> runs(@RestQuery @Nullable String name) {
        return name == null
                ? Run.list("order by createdAt desc")
                : Run.list("name = ?1 order by createdAt desc", Sql.storable(name));
    }

    @GET
    @Path("{run}")
    public Run run(@BeanParam RunPath run) {
        return run.find();
    }

    @GET
    @Path("{run}/summary")
    public RunSummary summary(@BeanParam RunPath run) {
        return Summaries.of(run.find());
    }
}
