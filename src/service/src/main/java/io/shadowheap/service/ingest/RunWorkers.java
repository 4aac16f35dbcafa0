package io.shadowheap.service.ingest;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import io.shadowheap.service.storage.Sql;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The workers of this instance: one for each run in its partitions that has lately had something to do. */
@Singleton
public class RunWorkers {
    private static final long STOP_SECONDS = 3;

    /** Further runs wait in Kafka. Each worker is a thread, and anyone who can write to the topic can make up runs. */
    private static final int MAX_WORKERS = 2000;

    private static final int CROWD = 8 * Runtime.getRuntime().availableProcessors();
    private static final long STORE_MILLIS_PER_RUN = 30;
    private static final long MIN_STORE_MILLIS = 200;
    private static final long MAX_STORE_MILLIS = 3000;

    private final RunSurroundings shared;

    // Changed under this object's lock, and read without it.
    private final Map<UUID, RunWorker> workerByRun = new ConcurrentHashMap<>();
    private final Map<Integer, Lease> leaseByPartition = new ConcurrentHashMap<>();

    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        var thread = new Thread(work, "shadowheap-run");
        thread.setDaemon(true);
        return thread;
    });

    RunWorkers(RunSurroundings shared) {
        this.shared = shared;
    }

    public int size() {
        return workerByRun.size();
    }

    public List<Integer> partitions() {
        return List.copyOf(leaseByPartition.keySet());
    }

    boolean isStopped() {
        return threads.isShutdown();
    }

    boolean isLoaded(UUID runId) {
        return workerByRun.containsKey(runId);
    }

    long lagMillis() {
        return workerByRun.values().stream()
                .mapToLong(RunWorker::lagMillis)
                .max()
                .orElse(0);
    }

    @Nullable
    Lease lease(int partition) {
        return leaseByPartition.get(partition);
    }

    List<Lease> leases() {
        return List.copyOf(leaseByPartition.values());
    }

    synchronized void own(Lease lease) {
        leaseByPartition.put(lease.partition(), lease);
    }

    synchronized void disown(int partition) {
        leaseByPartition.remove(partition);
        restart(partition);
    }

    /** Stops a partition's workers. Those that are still needed come back by themselves. */
    synchronized void restart(int partition) {
        workerByRun.forEach((runId, worker) -> {
            if (worker.partition() == partition) {
                stop(runId);
            }
        });
    }

    synchronized void offer(Lease lease, Cursor cursor, List<LogRecord> records) {
        if (!lease.equals(lease(lease.partition()))) {
            return;
        }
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
        Sql.inTransaction(() -> Cursor.unfinished(partitions())).forEach(cursor -> start(cursor, cursor.lastOffset()));
    }

    void stopAll(@Observes ShutdownEvent shutdown) throws InterruptedException {
        synchronized (this) {
            threads.shutdown();
            workerByRun.values().forEach(RunWorker::stop);
        }
        // A worker deep in a long cycle is left behind. Its frames are still in the log.
        threads.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
    }

    /** The more runs, the more each puts in a transaction, since most of one's cost is fixed. */
    private Duration storeInterval() {
        return Duration.ofMillis(Math.min(MAX_STORE_MILLIS, Math.max(MIN_STORE_MILLIS, STORE_MILLIS_PER_RUN * size())));
    }

    private synchronized void start(Cursor cursor, long replayToOffset) {
        Lease lease = lease(cursor.partition());
        if (isStopped() || cursor.closed() || lease == null || isLoaded(cursor.runId()) || size() >= MAX_WORKERS) {
            return;
        }
        var worker = new RunWorker(cursor, replayToOffset, lease, shared, this::storeInterval, size() >= CROWD);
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
