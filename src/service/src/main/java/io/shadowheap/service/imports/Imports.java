package io.shadowheap.service.imports;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import io.shadowheap.service.history.Run;
import io.shadowheap.service.history.RunState;
import io.shadowheap.service.http.Problem;
import io.shadowheap.service.ingest.Patience;
import io.shadowheap.service.ingest.RunLifecycle;
import io.shadowheap.service.storage.Sql;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The imports under way in this instance. Each keeps its run's {@code seenAt} fresh, so that any instance can tell, and
 * delete, an import whose own instance was killed.
 */
@Singleton
class Imports {
    private static final Duration ABANDONED_AFTER = Duration.ofSeconds(30);

    private final Set<UUID> underWay = ConcurrentHashMap.newKeySet();
    private final RunLifecycle lifecycle;

    Imports(RunLifecycle lifecycle) {
        this.lifecycle = lifecycle;
    }

    void begin(UUID runId) {
        Sql.inTransaction(() -> {
            if (lifecycle.isKnown(runId)) {
                throw new Problem(Status.CONFLICT, "the run id " + runId + " has been used before");
            }
            return Run.create(runId, RunState.IMPORTING);
        });
        underWay.add(runId);
    }

    void keep(UUID runId) {
        underWay.remove(runId);
    }

    /** Does nothing to a run that was kept. */
    void discard(UUID runId) {
        if (underWay.remove(runId)) {
            lifecycle.delete(runId);
        }
    }

    void discardAll(@Observes ShutdownEvent shutdown) {
        underWay.forEach(this::discard);
    }

    @Scheduled(
            every = "5s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void discardAbandoned() {
        Patience.once(() -> Sql.inTransaction(this::renewAndListAbandoned).forEach(run -> lifecycle.delete(run.id)));
    }

    private List<Run> renewAndListAbandoned() {
        Instant now = Instant.now();
        underWay.forEach(runId -> Run.update("seenAt = ?1 where id = ?2", now, runId));
        return Run.list("state = ?1 and seenAt < ?2", RunState.IMPORTING, now.minus(ABANDONED_AFTER));
    }
}
