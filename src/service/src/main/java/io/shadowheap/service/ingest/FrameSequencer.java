package io.shadowheap.service.ingest;

import io.shadowheap.events.EventSink;
import io.shadowheap.events.Gap;
import io.shadowheap.events.frame.CorruptFrameException;
import io.shadowheap.events.frame.FrameHeader;
import io.shadowheap.events.frame.FrameReader;
import io.shadowheap.service.history.RunRecorder;
import java.util.UUID;
import java.util.function.Predicate;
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
    private final Predicate<String> isStoredGap;
    private long nextSequence;
    private long newEvents;
    private @Nullable String damage;

    /**
     * @param givenFrames how many the engine has had
     * @param replayedFrames how many frames' results are already stored
     * @param isStoredGap whether the history has a gap with this cause
     */
    FrameSequencer(
            UUID runId,
            EventSink engine,
            RunRecorder recorder,
            long givenFrames,
            long replayedFrames,
            Predicate<String> isStoredGap) {
        this.nextSequence = givenFrames;
        this.isStoredGap = isStoredGap;
        this.runId = runId;
        this.engine = engine;
        this.recorder = recorder;
        this.replayedFrames = replayedFrames;
    }

    /**
     * Returns what is wrong with the record, if it had to be skipped.
     *
     * @throws RuntimeException if the engine cannot go on
     */
    @Nullable
    String accept(byte[] frame) {
        FrameHeader header = check(frame);
        if (header == null || header.sequence() < nextSequence) {
            return header == null ? damage : null;
        }
        boolean replayed = header.sequence() < replayedFrames;
        long missingFrom = nextSequence;
        nextSequence = header.sequence() + 1;
        if (missingFrom < header.sequence()) {
            // A hole in a replay may be news: Kafka has dropped frames since they were first read.
            String cause = missing(missingFrom, header.sequence() - 1);
            recorder.mute(replayed && isStoredGap.test(cause));
            engine.event(new Gap(cause));
        }
        recorder.mute(replayed);
        reader.read(frame, engine);
        newEvents += replayed ? 0 : header.events();
        return null;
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
