package io.shadowheap.service.history;

import io.shadowheap.service.http.Problem;
import io.vertx.core.http.HttpServerResponse;
import jakarta.ws.rs.core.Context;
import org.jboss.resteasy.reactive.RestPath;

/** The {@code {run}} of a path: an id, or a name. */
public class RunPath {
    /** Every answer about a run carries this header, since a list has no other place to say so. */
    static final String PARTIAL_HEADER = "Shadowheap-Partial";

    @RestPath("run")
    String idOrName = "";

    @Context
    @SuppressWarnings("NullAway.Init")
    HttpServerResponse response;

    public Run find() {
        Run run = Run.lookUp(idOrName)
                .orElseThrow(() -> Problem.notFound("there is no run with the id or name " + idOrName));
        response.putHeader(PARTIAL_HEADER, Boolean.toString(run.partial));
        return run;
    }
}
