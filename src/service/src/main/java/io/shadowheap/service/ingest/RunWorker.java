package io.shadowheap.service.ingest;

import io.quarkus.logging.Log;
import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.events.BadEventException;
import io.shadowheap.events.frame.CorruptFrameException;
import io.shadowheap.service.history.Run;
import io.shadowheap.service.history.RunRecorder;
import io.shadowheap.service.history.RunState;
import io.shadowheap.service.storage.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run's thread: it feeds the run's engine, and stores the reports together with the position that they reach. It
 * ends with the run, after a long silence, or when stopped; a later worker then replays the run.
 */
final class RunWorker implements Runnable {
    private static final Duration STORE_INTERVAL = Duration.ofMillis(200);
    private static final int MAX_PENDING_CYCLES = 200;
    private static final Duration UNLOAD_AFTER = Duration.ofMinutes(10);

    private final UUID runId;
    private final int partition;
    private final RunFeed feed;
    private final RunRecorder recorder;
    private volatile boolean stopped;

    private long storedFrames;
    private long storedOffset;
    private long storedNanos = System.nanoTime();
    private long storedNewEvents;
    private long frames;
    private long offset = -1;
    private long newEvents;
    private @Nullable String damage;

    /** @param replayToOffset the records up to here are read from the log, and the rest must be offered */
    RunWorker(Cursor cursor, long replayToOffset, LogReader log) {
        runId = cursor.runId();
        partition = cursor.partition();
        storedOffset = cursor.doneOffset();
        recorder = new RunRecorder(runId);
        feed = new RunFeed(
                (from, to) -> patiently("read Kafka", () -> log.read(runId, partition, from, to)),
                cursor.firstOffset(),
                replayToOffset);
    }

    int partition() {
        return partition;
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
            storedFrames = patiently(
                    "read the history",
                    () -> Sql.inTransaction(() -> Run.<Run>findByIdOptional(runId)
                            .map(run -> run.frames)
                            .orElse(0L)));
            try {
                process();
            } catch (BadEventException | CorruptFrameException e) {
                fail(String.valueOf(e.getMessage()));
            } catch (OutOfMemoryError e) {
                fail("the service has too little memory for this heap; give it more with SHADOWHEAP_JAVA_OPTS=-Xmx...");
            } catch (CancellationException e) {
                throw e;
            } catch (RuntimeException | AssertionError e) {
                Log.errorf(e, "Run %s failed", runId);
                fail(e.toString());
            }
        } catch (CancellationException | InterruptedException e) {
            Log.debugf("Left run %s to a later worker", runId);
        }
    }

    private void process() throws InterruptedException {
        try (var engine = new Engine(EngineSettings.defaults(), recorder)) {
            var sequencer = new FrameSequencer(runId, engine, recorder, storedFrames);
            long heardNanos = System.nanoTime();
            while (!stopped && !recorder.hasEnded() && !hasPassed(UNLOAD_AFTER, heardNanos)) {
                LogRecord record = feed.poll(STORE_INTERVAL);
                if (record == null) {
                    // Past records that Kafka has dropped.
                    offset = Math.max(offset, feed.drainedOffset());
                } else {
                    apply(record, sequencer);
                    heardNanos = System.nanoTime();
                }
                if (isTimeToStore()) {
                    store(run -> {});
                }
            }
        }
    }

    private void apply(LogRecord record, FrameSequencer sequencer) {
        try {
            sequencer.accept(record.value());
        } finally {
            offset = record.offset();
            frames = sequencer.frames();
            newEvents = sequencer.newEvents();
            damage = sequencer.damage();
        }
    }

    private boolean isTimeToStore() {
        return (offset > storedOffset || frames > storedFrames)
                && (recorder.hasEnded()
                        || recorder.pendingCycles() >= MAX_PENDING_CYCLES
                        || hasPassed(STORE_INTERVAL, storedNanos));
    }

    private void fail(String cause) {
        String error = (damage == null ? "" : damage + "; then ") + "frame " + (frames - 1) + ": " + cause;
        Log.warnf("Run %s stops at %s", runId, error);
        Consumer<Run> failure = run -> {
            run.state = RunState.FAILED;
            run.error = Sql.storable(error);
        };
        try {
            store(failure);
        } catch (RuntimeException unstorable) {
            recorder.discard();
            store(failure);
        }
    }

    private void store(Consumer<Run> outcome) {
        patiently("store the history", () -> {
            recorder.store(run -> {
                boolean undisturbed = run.frames == storedFrames;
                run.frames = Math.max(frames, storedFrames);
                run.events += newEvents - storedNewEvents;
                run.seenAt = Instant.now();
                run.error = damage == null ? run.error : damage;
                outcome.accept(run);
                if (!undisturbed || !Cursor.advance(runId, offset, run.state.isOver())) {
                    throw new CancellationException("another worker has the run, or it was deleted");
                }
            });
            return true;
        });
        storedFrames = Math.max(frames, storedFrames);
        storedOffset = offset;
        storedNewEvents = newEvents;
        storedNanos = System.nanoTime();
    }

    private <T> T patiently(String what, Supplier<T> work) {
        return Patience.untilDone(what + " for run " + runId, () -> stopped, work);
    }

    private static boolean hasPassed(Duration time, long sinceNanos) {
        return System.nanoTime() - sinceNanos >= time.toNanos();
    }
}
