package io.shadowheap.service.history;

import io.shadowheap.engine.report.RunSummary;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.jboss.resteasy.reactive.RestResponse;

/** Runs as wholes. */
@Path("runs")
public class RunResource {
    @GET
    public RestResponse<List<Run>> runs(@BeanParam RunFilter filter, @BeanParam Page page) {
        return page.of(filter.list(page), RunFilter::cursorOf);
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
