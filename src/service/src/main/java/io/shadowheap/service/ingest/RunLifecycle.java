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

/** What happens to a run other than by its frames: silence, expiry and deletion. */
@Path("runs")
@Singleton
public class RunLifecycle {
    /** A run that speaks again after this long begins with a gap. */
    private static final Duration SILENT_CHECKPOINT_LIFE = Duration.ofDays(7);

    private final RunWorkers workers;
    private final Backlog backlog;
    private final IngestSettings settings;

    RunLifecycle(RunWorkers workers, Backlog backlog, IngestSettings settings) {
        this.workers = workers;
        this.backlog = backlog;
        this.settings = settings;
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
            every = "5s",
            delayed = "5s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void noteSilence() {
        if (backlog.isListening()) {
            Patience.once(() -> workers.leases()
                    .forEach(lease ->
                            lease.write(() -> Sql.update("""
                    update runs set state = 'silent' from ingest.cursors c
                    where c.run_id = runs.run_id and partition = ? and not closed and state = 'running'
                        and done_offset >= last_offset and seen_at < ?""", lease.partition(), ago(settings.silentAfter())))));
        }
    }

    @Scheduled(
            every = "10m",
            delayed = "1m",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void expire() {
        Patience.once(() -> {
            settings.retention().ifPresent(this::deleteIdleFor);
            Sql.inTransaction(() -> Sql.update(
                    "delete from ingest.checkpoints c using runs where c.run_id = runs.run_id and state = 'silent' and seen_at < ?",
                    ago(SILENT_CHECKPOINT_LIFE)));
        });
    }

    void deleteIdleFor(Duration retention) {
        Sql.inTransaction(() -> Sql.query(
                        "select run_id from runs where state in ('ended', 'failed', 'silent') and seen_at < ?",
                        ago(retention)))
                .forEach(row -> delete(row.get("run_id", UUID.class)));
    }

    private static Timestamp ago(Duration time) {
        return Timestamp.from(Instant.now().minus(time));
    }
}
