package io.shadowheap.service.history;

import io.shadowheap.service.http.Problem;
import io.shadowheap.service.storage.Sql;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.net.impl.ConnectionBase;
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
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/**
 * A run's cycles as server-sent events: those so far, then each new one. The run itself comes whenever it has changed,
 * and last when it is over.
 *
 * <p>Each client pulls from the database at its own pace. So a slow one never holds up ingest, any instance can serve
 * any run, and a client that reconnects misses nothing. One that stops reading is dropped.
 */
@Path("runs")
public class CycleStream {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);
    private static final int CYCLES_PER_POLL = 500;

    @ConfigProperty(name = "shadowheap.stream.patience", defaultValue = "30s")
    Duration patience = Duration.ZERO;

    @GET
    @Path("{run}/stream")
    @Produces(MediaType.SERVER_SENT_EVENTS)
    @Blocking
    public Multi<OutboundSseEvent> stream(
            @BeanParam RunPath run,
            @RestQuery @Nullable String after,
            @RestHeader("Last-Event-ID") @Nullable String lastEventId,
            @Context Sse sse,
            @Context HttpServerRequest request) {
        String position = lastEventId == null ? after : lastEventId;
        long cycleNo = position == null ? 0 : Problem.number("after", position, 0, Long.MAX_VALUE);
        // In a transaction of its own, or the request would hold a connection for as long as the stream lasts.
        var follower = new Follower(Sql.inTransaction(run::find).id, cycleNo, sse, patience.dividedBy(3));
        return Multi.createBy()
                .repeating()
                .uni(follower::next)
                .whilst(events -> !follower.finished)
                .onItem()
                .transformToIterable(events -> events)
                // Events pass here only as fast as the client takes them, and the follower is never silent for so long.
                .ifNoItem()
                .after(patience)
                .recoverWithMulti(() -> {
                    drop(request);
                    return Multi.createFrom().empty();
                });
    }

    private static void drop(HttpServerRequest request) {
        if (request.version() == HttpVersion.HTTP_2) {
            request.response().reset();
        } else {
            // An orderly close would wait for the client to read what is already written.
            ((ConnectionBase) request.connection()).channelHandlerContext().close();
        }
    }

    private static final class Follower {
        private final UUID runId;
        private final Sse sse;
        private final Duration longestSilence;
        private volatile long lastEventNanos = System.nanoTime();
        private volatile String progress = "";
        private volatile long cycleNo;
        private volatile boolean caughtUp;
        private volatile boolean finished;

        Follower(UUID runId, long cycleNo, Sse sse, Duration longestSilence) {
            this.longestSilence = longestSilence;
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
            var numbers = new Selection.Numbers(cycleNo + 1, Long.MAX_VALUE, false, CYCLES_PER_POLL);
            for (Cycle cycle : Cycle.select(runId, numbers, List.of())) {
                cycleNo = cycle.cycleNo;
                events.add(event("cycle", cycle).id(Long.toString(cycleNo)).build());
            }
            caughtUp = events.size() < CYCLES_PER_POLL;
            finished = run == null || (caughtUp && run.state.isOver());
            if (run != null && caughtUp) {
                String previous = progress;
                progress = run.state + " " + run.cycles + " " + run.observations + " " + run.name + " " + run.error;
                if (finished || !progress.equals(previous)) {
                    events.add(event(finished ? "end" : "run", run).build());
                }
            }
            if (events.isEmpty() && System.nanoTime() - lastEventNanos > longestSilence.toNanos()) {
                events.add(sse.newEventBuilder().comment("waiting").build());
            }
            lastEventNanos = events.isEmpty() ? lastEventNanos : System.nanoTime();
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
