package io.shadowheap.service.ingest;

import io.quarkus.logging.Log;
import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.events.BadEventException;
import io.shadowheap.events.frame.CorruptFrameException;
import io.shadowheap.service.history.Run;
import io.shadowheap.service.history.RunRecorder;
import io.shadowheap.service.ingest.Checkpoints.Checkpoint;
import io.shadowheap.service.storage.Sql;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * One run's thread: it loads the run's engine, feeds it, and has its reports and checkpoints stored. It ends with the
 * run, at a silence, for want of memory, or when stopped; a later worker then goes on from the last checkpoint.
 */
final class RunWorker implements Runnable {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);
    private static final Duration TURN = Duration.ofMillis(200);
    private static final int MAX_PENDING_CYCLES = 200;
    private static final Duration PAUSE_FOR_MEMORY = Duration.ofSeconds(30);

    private final Cursor cursor;
    private final UUID runId;
    private final Lease lease;
    private final RunSurroundings shared;
    private final Supplier<Duration> storeInterval;
    private final boolean crowded;
    private final RunFeed feed;
    private final RunRecorder recorder;
    private final CheckpointPace pace;
    private volatile boolean stopped;

    /** When the oldest record came whose results are not stored, or 0. */
    private volatile long unstoredSinceMillis;

    private long storedNanos = System.nanoTime();
    private long checkpointFrames;

    /**
     * @param replayToOffset the records up to here are read from the log, and the rest must be offered
     * @param crowded whether other runs keep the processors busy, so that parallel marking would only add waiting
     */
    RunWorker(
            Cursor cursor,
            long replayToOffset,
            Lease lease,
            RunSurroundings shared,
            Supplier<Duration> storeInterval,
            boolean crowded) {
        this.cursor = cursor;
        this.runId = cursor.runId();
        this.lease = lease;
        this.shared = shared;
        this.storeInterval = storeInterval;
        this.crowded = crowded;
        recorder = new RunRecorder(runId);
        pace = new CheckpointPace(shared.settings.checkpointWork(), System.nanoTime());
        unstoredSinceMillis = System.currentTimeMillis();
        feed = new RunFeed(
                (from, to) -> patiently("read Kafka", () -> shared.log.read(runId, lease.partition(), from, to)),
                cursor.firstOffset(),
                replayToOffset);
    }

    int partition() {
        return lease.partition();
    }

    long lagMillis() {
        long since = unstoredSinceMillis;
        return since == 0 ? 0 : System.currentTimeMillis() - since;
    }

    void offer(List<LogRecord> records) {
        feed.offer(records);
    }

    void stop() {
        stopped = true;
        feed.offer(List.of());
    }

    @Override
    public void run() {
        try {
            var progress = new RunProgress(cursor, lease, recorder, () -> stopped);
            try {
                long wantedBytes = process(progress);
                if (wantedBytes > 0) {
                    awaitMemory(progress, wantedBytes, Duration.ZERO);
                }
            } catch (BadEventException | CorruptFrameException e) {
                fail(progress, String.valueOf(e.getMessage()));
            } catch (OutOfMemoryError e) {
                outOfMemory(progress);
            } catch (CancellationException e) {
                throw e;
            } catch (RuntimeException | AssertionError e) {
                Log.errorf(e, "Run %s failed", runId);
                fail(progress, e.toString());
            }
        } catch (CancellationException | InterruptedException e) {
            Log.debugf("Left run %s to a later worker", runId);
        } finally {
            shared.memory.release(this);
        }
    }

    /** Returns the memory that the run wants if the instance has no room for it, and otherwise 0. */
    private long process(RunProgress progress) throws InterruptedException {
        EngineSettings settings = crowded ? shared.engineSettings().withWorkers(1) : shared.engineSettings();
        LoadedRun loaded = LoadedRun.load(runId, lease, settings, recorder, () -> stopped);
        checkpointFrames = loaded.frames();
        feed.skipTo(loaded.nextOffset());
        try (Engine engine = loaded.engine()) {
            var sequencer = new FrameSequencer(
                    runId, engine, recorder, loaded.frames(), progress.storedFrames(), this::isStoredGap);
            long heardNanos = System.nanoTime();
            while (!stopped && !recorder.hasEnded()) {
                LogRecord record = feed.poll(POLL_INTERVAL);
                if (record == null) {
                    // Past records that Kafka has dropped.
                    progress.reached(feed.drainedOffset(), sequencer);
                } else {
                    takeTurn(record, sequencer, progress);
                    heardNanos = System.nanoTime();
                }
                if (!recorder.hasEnded() && !shared.memory.hold(this, engine.footprintBytes())) {
                    return engine.footprintBytes();
                }
                boolean silent = feed.drainedOffset() >= 0 && hasPassed(shared.settings.silentAfter(), heardNanos);
                boolean checkpoint = mayCheckpoint(engine, sequencer, progress)
                        && (silent || pace.isDue(engine.footprintBytes(), System.nanoTime()));
                if (progress.hasUnstored() && (checkpoint || silent || isTimeToStore(progress))) {
                    work(() -> store(progress));
                }
                if (!progress.hasUnstored() && feed.drainedOffset() >= 0) {
                    unstoredSinceMillis = 0;
                }
                boolean hadTurn = !checkpoint || checkpoint(engine, sequencer, progress);
                if (silent && hadTurn) {
                    break;
                }
            }
            return 0;
        }
    }

    /** Applies a record, and those behind it for a while. An import needs no turn, since one frame may take it minutes. */
    private void takeTurn(LogRecord first, FrameSequencer sequencer, RunProgress progress) throws InterruptedException {
        int turns = progress.isImport() ? 0 : 1;
        if (turns > 0) {
            shared.engineTurns.acquire();
        }
        try {
            work(() -> {
                long startNanos = System.nanoTime();
                for (LogRecord record = first; record != null; ) {
                    apply(record, sequencer, progress);
                    record = stopped || isBatchFull() || hasPassed(TURN, startNanos) ? null : feed.dequeue();
                }
            });
        } finally {
            shared.engineTurns.release(turns);
        }
    }

    private boolean isBatchFull() {
        return recorder.hasEnded() || recorder.pendingCycles() >= MAX_PENDING_CYCLES;
    }

    private void apply(LogRecord record, FrameSequencer sequencer, RunProgress progress) {
        if (progress.isNew(record) && !progress.hasUnstored()) {
            unstoredSinceMillis = record.epochMillis();
        }
        try {
            String damage = sequencer.accept(record.value());
            if (damage != null && progress.isNew(record)) {
                shared.deadLetters.send(lease.partition(), record, damage);
            }
        } catch (BadEventException | CorruptFrameException e) {
            shared.deadLetters.send(lease.partition(), record, String.valueOf(e.getMessage()));
            throw e;
        } finally {
            progress.reached(record.offset(), sequencer);
        }
    }

    private boolean isTimeToStore(RunProgress progress) {
        return isBatchFull() || hasPassed(progress.isImport() ? POLL_INTERVAL : storeInterval.get(), storedNanos);
    }

    private void store(RunProgress progress) {
        int cycles = recorder.pendingCycles();
        progress.store();
        shared.cycles.increment(cycles);
        storedNanos = System.nanoTime();
    }

    /** An import that breaks off is deleted, so its checkpoints would only slow it. */
    private boolean mayCheckpoint(Engine engine, FrameSequencer sequencer, RunProgress progress) {
        return sequencer.frames() > checkpointFrames
                && !progress.isImport()
                && !recorder.hasEnded()
                && engine.canCheckpoint();
    }

    /** Returns false if it is not this run's turn. A checkpoint that fails only makes a later replay longer. */
    private boolean checkpoint(Engine engine, FrameSequencer sequencer, RunProgress progress) {
        if (!shared.checkpointTurns.tryAcquire()) {
            return false;
        }
        long startNanos = System.nanoTime();
        try {
            var checkpoint = new Checkpoint(
                    runId, sequencer.frames(), lease.partition(), progress.offset() + 1, recorder.checkpoint());
            Patience.once(() -> lease.write(() -> {
                Checkpoints.save(checkpoint, engine);
                return true;
            }));
        } finally {
            shared.checkpointTurns.release();
        }
        long nanos = System.nanoTime() - startNanos;
        checkpointFrames = sequencer.frames();
        pace.spent(nanos, engine.footprintBytes(), startNanos + nanos);
        shared.checkpoints.record(nanos, TimeUnit.NANOSECONDS);
        return true;
    }

    private void work(Runnable step) {
        long startNanos = System.nanoTime();
        step.run();
        long nanos = System.nanoTime() - startNanos;
        pace.worked(nanos);
        shared.work.record(nanos, TimeUnit.NANOSECONDS);
    }

    private boolean isStoredGap(String cause) {
        return !patiently(
                        "read the history",
                        () -> Sql.inTransaction(
                                () -> Sql.query("select from gaps where run_id = ? and cause = ?", runId, cause)))
                .isEmpty();
    }

    /** The error strikes whichever thread allocates next, so only a run that had most of the memory is to blame. */
    private void outOfMemory(RunProgress progress) throws InterruptedException {
        long ownBytes = shared.memory.release(this);
        if (ownBytes >= shared.memory.heldBytes()) {
            fail(
                    progress,
                    "the service has too little memory for this heap; give it more with SHADOWHEAP_JAVA_OPTS=-Xmx...");
        } else {
            awaitMemory(progress, 2 * ownBytes, PAUSE_FOR_MEMORY);
        }
    }

    private void awaitMemory(RunProgress progress, long bytes, Duration atLeast) throws InterruptedException {
        shared.memory.release(this);
        String cause = "other runs hold " + (shared.memory.heldBytes() >> 20) + " MiB of this instance's "
                + (shared.memory.totalBytes() >> 20) + " MiB";
        Log.warnf("Run %s is %s%s", runId, Run.WAITING, cause);
        progress.suspend(cause);
        feed.abandon();
        long startNanos = System.nanoTime();
        // Soon only with room for it to grow, or it would be loaded and dropped for each frame.
        while (!stopped
                && !(hasPassed(atLeast, startNanos)
                        && shared.memory.hasRoomFor(
                                hasPassed(PAUSE_FOR_MEMORY, startNanos) ? bytes : bytes + bytes / 4))) {
            Thread.sleep(POLL_INTERVAL.toMillis());
        }
    }

    private void fail(RunProgress progress, String cause) {
        Log.warnf("Run %s stops at %s", runId, progress.fail(cause));
    }

    private <T> T patiently(String what, Supplier<T> work) {
        return Patience.untilDone(what + " for run " + runId, () -> stopped, work);
    }

    private static boolean hasPassed(Duration time, long sinceNanos) {
        return System.nanoTime() - sinceNanos >= time.toNanos();
    }
}
