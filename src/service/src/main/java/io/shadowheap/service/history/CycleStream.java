package io.shadowheap.service.history;

import io.shadowheap.service.http.Problem;
import io.shadowheap.service.storage.Sql;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.sse.OutboundSseEvent;
import jakarta.ws.rs.sse.Sse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/**
 * A run's cycles as server-sent events: those so far, then each new one, and last the run itself when it is over.
 *
 * <p>Each client pulls from the database at its own pace. So a slow one never holds up ingest, any instance can serve
 * any run, and a client that reconnects misses nothing.
 */
@Path("runs")
public class CycleStream {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);
    private static final int CYCLES_PER_POLL = 500;

    @GET
    @Path("{run}/stream")
    @Produces(MediaType.SERVER_SENT_EVENTS)
    @Blocking
    public Multi<OutboundSseEvent> stream(
            @BeanParam RunPath run,
            @RestQuery @Nullable String after,
            @RestHeader("Last-Event-ID") @Nullable String lastEventId,
            @Context Sse sse) {
        String position = lastEventId == null ? after : lastEventId;
        long cycleNo = position == null ? 0 : Problem.number("after", position, 0, Long.MAX_VALUE);
        // In a transaction of its own, or the request would hold a connection for as long as the stream lasts.
        var follower = new Follower(Sql.inTransaction(run::find).id, cycleNo, sse);
        return Multi.createBy()
                .repeating()
                .uni(follower::next)
                .whilst(events -> !follower.finished)
                .onItem()
                .transformToIterable(events -> events);
    }

    private static final class Follower {
        private final UUID runId;
        private final Sse sse;
        private volatile long cycleNo;
        private volatile boolean caughtUp;
        private volatile boolean finished;

        Follower(UUID runId, long cycleNo, Sse sse) {
            this.runId = runId;
            this.cycleNo = cycleNo;
            this.sse = sse;
        }

        Uni<List<OutboundSseEvent>> next() {
            Uni<Void> now = Uni.createFrom().voidItem();
            return (caughtUp ? now.onItem().delayIt().by(POLL_INTERVAL) : now)
                    .emitOn(Infrastructure.getDefaultWorkerPool())
                    .map(nothing -> Sql.inTransaction(this::poll));
        }

        private List<OutboundSseEvent> poll() {
            // The run first: if it is over, then all of its cycles are there.
            Run run = Run.findById(runId);
            List<OutboundSseEvent> events = new ArrayList<>();
            for (Cycle cycle : Cycle.after(runId, cycleNo, List.of(), CYCLES_PER_POLL)) {
                cycleNo = cycle.cycleNo;
                events.add(event("cycle", cycle).id(Long.toString(cycleNo)).build());
            }
            caughtUp = events.size() < CYCLES_PER_POLL;
            finished = run == null || (caughtUp && run.state.isOver());
            if (finished && run != null) {
                events.add(event("end", run).build());
            }
            return events;
        }

        private OutboundSseEvent.Builder event(String name, Object data) {
            return sse.newEventBuilder()
                    .name(name)
                    .mediaType(MediaType.APPLICATION_JSON_TYPE)
                    .data(data);
        }
    }
}
