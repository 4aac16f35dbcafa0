package io.shadowheap.service.ingest;

import io.shadowheap.service.history.Run;
import io.shadowheap.service.history.RunRecorder;
import io.shadowheap.service.history.RunState;
import io.shadowheap.service.storage.Sql;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How far one run has got, in memory and in PostgreSQL. Its reports are stored with the position that they reach. */
final class RunProgress {

    private final UUID runId;
    private final Lease lease;
    private final BooleanSupplier stopped;
    private final boolean isImport;

    private RunRecorder recorder;
    private long storedFrames;
    private long storedOffset;
    private long storedNewEvents;
    private long frames;
    private long offset = -1;
    private long newEvents;
    private @Nullable String damage;

    RunProgress(Cursor cursor, Lease lease, RunRecorder recorder, BooleanSupplier stopped) {
        this.runId = cursor.runId();
        this.lease = lease;
        this.recorder = recorder;
        this.stopped = stopped;
        var run = Patience.untilDone(
                "read the history", stopped, () -> Sql.inTransaction(() -> Run.<Run>findByIdOptional(runId)));
        storedFrames = run.map(known -> known.frames).orElse(0L);
        isImport = run.map(known -> known.state == RunState.IMPORTING).orElse(false);
        storedOffset = cursor.doneOffset();
    }

    boolean isImport() {
        return isImport;
    }

    long storedFrames() {
        return storedFrames;
    }

    long offset() {
        return offset;
    }

    boolean isNew(LogRecord record) {
        return record.offset() > storedOffset;
    }

    boolean hasUnstored() {
        return offset > storedOffset || frames > storedFrames;
    }

    void reached(long newOffset, FrameSequencer sequencer) {
        offset = Math.max(offset, newOffset);
        frames = sequencer.frames();
        newEvents = sequencer.newEvents();
        damage = sequencer.damage();
    }

    /** Stores the reports so far, and ends the run. Returns the error as users see it. */
    String fail(String cause) {
        String error = (damage == null ? "" : damage + "; then ") + "frame " + (frames - 1) + ": " + cause;
        Consumer<Run> failure = run -> {
            run.state = RunState.FAILED;
            run.error = Sql.storable(error);
        };
        try {
            store(failure);
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException unstorable) {
            recorder.discard();
            store(failure);
        }
        return error;
    }

    /** Drops what is not stored, which a later worker will replay, and tells users why the run stands still. */
    void suspend(String cause) {
        recorder = new RunRecorder(runId);
        frames = storedFrames;
        offset = storedOffset;
        newEvents = storedNewEvents;
        store(run -> run.error = Run.WAITING + cause);
    }

    void store() {
        store(run -> {});
    }

    private void store(Consumer<Run> outcome) {
        Patience.untilDone("store the history of run " + runId, stopped, () -> {
            recorder.store(lease::require, run -> record(run, outcome));
            return true;
        });
        storedFrames = Math.max(frames, storedFrames);
        storedOffset = offset;
        storedNewEvents = newEvents;
    }

    private void record(Run run, Consumer<Run> outcome) {
        boolean undisturbed = run.frames == storedFrames;
        run.frames = Math.max(frames, storedFrames);
        run.events += newEvents - storedNewEvents;
        run.seenAt = Instant.now();
        if (damage != null || (run.error != null && run.error.startsWith(Run.WAITING))) {
            run.error = damage;
        }
        outcome.accept(run);
        if (!undisturbed || !Cursor.advance(runId, offset, run.state.isOver())) {
            throw new CancellationException("another worker has the run, or it was deleted");
        }
        if (run.state.isOver()) {
            Checkpoints.deleteAll(runId);
        }
    }
}
