package io.shadowheap.service.ingest;

import io.shadowheap.events.EventSink;
import io.shadowheap.events.Gap;
import io.shadowheap.events.frame.CorruptFrameException;
import io.shadowheap.events.frame.FrameHeader;
import io.shadowheap.events.frame.FrameReader;
import io.shadowheap.service.history.RunRecorder;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Gives one run's frames to its engine, each once and in order, with a gap for those that are missing or damaged.
 *
 * <p>The engine is a function of its stream. So replaying the frames that were stored before, with the recorder muted,
 * brings back the heap, and the frames after them yield just what an undisturbed run would have.
 */
final class FrameSequencer {
    private final FrameReader reader = new FrameReader();
    private final UUID runId;
    private final EventSink engine;
    private final RunRecorder recorder;
    private final long replayedFrames;
    private long nextSequence;
    private long newEvents;
    private @Nullable String damage;

    /** @param replayedFrames how many frames' results are already stored */
    FrameSequencer(UUID runId, EventSink engine, RunRecorder recorder, long replayedFrames) {
        this.runId = runId;
        this.engine = engine;
        this.recorder = recorder;
        this.replayedFrames = replayedFrames;
    }

    /** @throws RuntimeException if the engine cannot go on */
    void accept(byte[] frame) {
        FrameHeader header = check(frame);
        if (header == null || header.sequence() < nextSequence) {
            return;
        }
        boolean replayed = header.sequence() < replayedFrames;
        long missingFrom = nextSequence;
        nextSequence = header.sequence() + 1;
        if (missingFrom < header.sequence()) {
            // A hole before all that a replay finds is news: Kafka has dropped the run's start.
            recorder.mute(replayed && missingFrom > 0);
            engine.event(new Gap(missing(missingFrom, header.sequence() - 1)));
        }
        recorder.mute(replayed);
        reader.read(frame, engine);
        newEvents += replayed ? 0 : header.events();
    }

    /** How many frames have been applied or missed. */
    long frames() {
        return nextSequence;
    }

    /** The events applied since the replay. */
    long newEvents() {
        return newEvents;
    }

    /** Why the latest damaged frame was skipped. */
    @Nullable
    String damage() {
        return damage;
    }

    private @Nullable FrameHeader check(byte[] frame) {
        String cause;
        try {
            FrameHeader header = FrameHeader.of(frame);
            if (header.runId().equals(runId)) {
                return header;
            }
            cause = "it belongs to run " + header.runId();
        } catch (CorruptFrameException e) {
            cause = e.getMessage();
        }
        damage = "a corrupt record came in place of frame " + nextSequence + ": " + cause;
        return null;
    }

    private static String missing(long first, long last) {
        return first == last ? "frame " + first + " is missing" : "frames " + first + " to " + last + " are missing";
    }
}
