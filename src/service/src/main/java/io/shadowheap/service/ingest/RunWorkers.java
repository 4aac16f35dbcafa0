package io.shadowheap.service.ingest;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import io.shadowheap.service.storage.Sql;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The workers of this instance: one for each run in its partitions that has lately had something to do. */
@Singleton
class RunWorkers {
    private static final long STOP_SECONDS = 3;

    private final LogReader log;
    private final Map<UUID, RunWorker> workerByRun = new HashMap<>();
    private final Set<Integer> partitions = new HashSet<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        var thread = new Thread(work, "shadowheap-run");
        thread.setDaemon(true);
        return thread;
    });

    RunWorkers(LogReader log) {
        this.log = log;
    }

    boolean isStopped() {
        return threads.isShutdown();
    }

    synchronized void own(int partition) {
        partitions.add(partition);
    }

    synchronized void disown(int partition) {
        partitions.remove(partition);
        workerByRun.values().stream()
                .filter(worker -> worker.partition() == partition)
                .forEach(RunWorker::stop);
        workerByRun.values().removeIf(worker -> worker.partition() == partition);
    }

    synchronized void offer(Cursor cursor, List<LogRecord> records) {
        RunWorker worker = workerByRun.get(cursor.runId());
        if (worker != null && (cursor.closed() || worker.partition() != cursor.partition())) {
            stop(cursor.runId());
        }
        start(cursor, records.get(0).offset() - 1);
        worker = workerByRun.get(cursor.runId());
        if (worker != null) {
            worker.offer(records);
        }
    }

    synchronized void stop(UUID runId) {
        RunWorker worker = workerByRun.remove(runId);
        if (worker != null) {
            worker.stop();
        }
    }

    /** Picks up what was left undone by a stop, a crash or another instance, even if no further frame comes. */
    @Scheduled(
            every = "1s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void resumeUnfinished() {
        Patience.once(this::startUnfinished);
    }

    /** Under the lock, so that no record is offered between the reading of a cursor and the start of its worker. */
    private synchronized void startUnfinished() {
        Sql.inTransaction(() -> Cursor.unfinished(partitions)).forEach(cursor -> start(cursor, cursor.lastOffset()));
    }

    void stopAll(@Observes ShutdownEvent shutdown) throws InterruptedException {
        synchronized (this) {
            threads.shutdown();
            workerByRun.values().forEach(RunWorker::stop);
        }
        // A worker deep in a long cycle is left behind. Its frames are still in the log.
        threads.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
    }

    private synchronized void start(Cursor cursor, long replayToOffset) {
        if (isStopped()
                || cursor.closed()
                || !partitions.contains(cursor.partition())
                || workerByRun.containsKey(cursor.runId())) {
            return;
        }
        var worker = new RunWorker(cursor, replayToOffset, log);
        workerByRun.put(cursor.runId(), worker);
        threads.execute(() -> {
            try {
                worker.run();
            } finally {
                forget(cursor.runId(), worker);
            }
        });
    }

    private synchronized void forget(UUID runId, RunWorker worker) {
        workerByRun.remove(runId, worker);
    }
}
