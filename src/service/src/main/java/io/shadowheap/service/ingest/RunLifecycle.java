package io.shadowheap.service.ingest;

import io.quarkus.scheduler.Scheduled;
import io.shadowheap.service.history.Run;
import io.shadowheap.service.history.RunPath;
import io.shadowheap.service.storage.Sql;
import jakarta.inject.Singleton;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.Path;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;

/** What happens to a run other than by its frames: silence and deletion. */
@Path("runs")
@Singleton
public class RunLifecycle {
    private static final Duration SILENT_AFTER = Duration.ofMinutes(1);

    private final RunWorkers workers;

    RunLifecycle(RunWorkers workers) {
        this.workers = workers;
    }

    /** Whether a run has or ever had this id. Needs a transaction. */
    public boolean isKnown(UUID runId) {
        return Cursor.exists(runId) || Run.findById(runId) != null;
    }

    @DELETE
    @Path("{run}")
    public void delete(@BeanParam RunPath run) {
        delete(Sql.inTransaction(run::find).id);
    }

    /** Deletes a run's history, and ignores its frames from now on. */
    public void delete(UUID runId) {
        Sql.inTransaction(() -> {
            long deleted = Run.delete("id", runId);
            Cursor.close(runId);
            return deleted;
        });
        workers.stop(runId);
    }

    @Scheduled(
            every = "10s",
            delayed = "10s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void noteSilence() {
        Patience.once(() -> Sql.inTransaction(
                () -> Sql.update("""
                update runs set state = 'silent' from ingest.cursors c
                where c.run_id = runs.run_id and state = 'running' and done_offset >= last_offset and seen_at < ?""", Timestamp.from(Instant.now().minus(SILENT_AFTER)))));
    }
}
