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
    public RestResponse<List<Stored<JvmCollection>>> collections(
            @BeanParam RunPath run, @BeanParam Selection selection) {
        return list(Observations.COLLECTIONS, run, selection);
    }

    @GET
    @Path("{run}/jvm-descriptions")
    public RestResponse<List<Stored<JvmDescribed>>> descriptions(
            @BeanParam RunPath run, @BeanParam Selection selection) {
        return list(Observations.DESCRIPTIONS, run, selection);
    }

    @GET
    @Path("{run}/jvm-regions")
    public RestResponse<List<Stored<JvmRegion>>> regions(@BeanParam RunPath run, @BeanParam Selection selection) {
        return list(Observations.REGIONS, run, selection);
    }

    @GET
    @Path("{run}/old-objects")
    public RestResponse<List<Stored<OldObjectSeen>>> oldObjects(
            @BeanParam RunPath run, @BeanParam Selection selection) {
        return list(Observations.OLD_OBJECTS, run, selection);
    }

    @GET
    @Path("{run}/heartbeats")
    public RestResponse<List<Stored<Heartbeat>>> heartbeats(@BeanParam RunPath run, @BeanParam Selection selection) {
        return list(Observations.HEARTBEATS, run, selection);
    }

    @GET
    @Path("{run}/walks")
    public RestResponse<List<Stored<WalkEnded>>> walks(@BeanParam RunPath run, @BeanParam Selection selection) {
        return list(Observations.WALKS, run, selection);
    }

    @GET
    @Path("{run}/dumps")
    public RestResponse<List<Stored<DumpStarted>>> dumps(@BeanParam RunPath run, @BeanParam Selection selection) {
        return list(Observations.DUMPS, run, selection);
    }

    @GET
    @Path("{run}/gaps")
    public RestResponse<List<Stored<Gap>>> gaps(@BeanParam RunPath run, @BeanParam Selection selection) {
        return list(Observations.GAPS, run, selection);
    }

    @GET
    @Path("{run}/notices")
    public RestResponse<List<Stored<Notice>>> notices(@BeanParam RunPath run, @BeanParam Selection selection) {
        return list(Observations.NOTICES, run, selection);
    }

    private static <T extends Record> RestResponse<List<Stored<T>>> list(
            RecordTable<T> table, RunPath path, Selection selection) {
        Run run = path.find();
        Selection.Numbers numbers = selection.in(run, table.name(), "event_no", "micros");
        return selection.page.of(Observations.select(table, run.id, numbers), Stored::eventNo);
    }
}
