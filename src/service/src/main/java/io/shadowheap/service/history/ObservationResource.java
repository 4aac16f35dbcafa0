package io.shadowheap.service.history;

import io.shadowheap.events.DumpStarted;
import io.shadowheap.events.Gap;
import io.shadowheap.events.Heartbeat;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.JvmRegion;
import io.shadowheap.events.Notice;
import io.shadowheap.events.OldObjectSeen;
import io.shadowheap.events.WalkEnded;
import io.shadowheap.service.history.Observations.Stored;
import io.shadowheap.service.storage.RecordTable;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.jboss.resteasy.reactive.RestResponse;

/** What the source itself observed, as opposed to what our collector made of it. */
@Path("runs")
public class ObservationResource {
    @GET
    @Path("{run}/collections")
    public RestResponse<List<Stored<JvmCollection>>> collections(@BeanParam RunPath run, @BeanParam Page page) {
        return list(Observations.COLLECTIONS, run, page);
    }

    @GET
    @Path("{run}/jvm-descriptions")
    public RestResponse<List<Stored<JvmDescribed>>> descriptions(@BeanParam RunPath run, @BeanParam Page page) {
        return list(Observations.DESCRIPTIONS, run, page);
    }

    @GET
    @Path("{run}/jvm-regions")
    public RestResponse<List<Stored<JvmRegion>>> regions(@BeanParam RunPath run, @BeanParam Page page) {
        return list(Observations.REGIONS, run, page);
    }

    @GET
    @Path("{run}/old-objects")
    public RestResponse<List<Stored<OldObjectSeen>>> oldObjects(@BeanParam RunPath run, @BeanParam Page page) {
        return list(Observations.OLD_OBJECTS, run, page);
    }

    @GET
    @Path("{run}/heartbeats")
    public RestResponse<List<Stored<Heartbeat>>> heartbeats(@BeanParam RunPath run, @BeanParam Page page) {
        return list(Observations.HEARTBEATS, run, page);
    }

    @GET
    @Path("{run}/walks")
    public RestResponse<List<Stored<WalkEnded>>> walks(@BeanParam RunPath run, @BeanParam Page page) {
        return list(Observations.WALKS, run, page);
    }

    @GET
    @Path("{run}/dumps")
    public RestResponse<List<Stored<DumpStarted>>> dumps(@BeanParam RunPath run, @BeanParam Page page) {
        return list(Observations.DUMPS, run, page);
    }

    @GET
    @Path("{run}/gaps")
    public RestResponse<List<Stored<Gap>>> gaps(@BeanParam RunPath run, @BeanParam Page page) {
        return list(Observations.GAPS, run, page);
    }

    @GET
    @Path("{run}/notices")
    public RestResponse<List<Stored<Notice>>> notices(@BeanParam RunPath run, @BeanParam Page page) {
        return list(Observations.NOTICES, run, page);
    }

    private static <T extends Record> RestResponse<List<Stored<T>>> list(RecordTable<T> table, RunPath run, Page page) {
        return page.of(Observations.after(table, run.find().id, page.after(), page.limit()), Stored::eventNo);
    }
}
