package io.shadowheap.agent.send;

import io.shadowheap.agent.jvm.AgentThread;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.IgnoringSink;
import io.shadowheap.events.frame.FrameWriter;
import java.util.UUID;

/**
 * Takes a run's events, from one thread, and never makes it wait. When too many frames are unsent it drops events, not
 * frames, so the frames' numbers have no holes.
 */
public final class Outbox {
    /** The walker waits above this, which leaves the rest of the buffer to events that cannot wait. */
    private static final long CONGESTED_BYTES = 1 << 20;

    private static final long FULL_BYTES = 4 << 20;
    private static final EventSink NOWHERE = new IgnoringSink();

    private final Sender sender;
    private final FrameWriter writer;
    private boolean dropping;

    public Outbox(UUID runId, Sender sender) {
        this.sender = sender;
        this.writer = new FrameWriter(runId, this::queue);
    }

    /** Ask again for each batch of events. */
    public EventSink sink() {
        return dropping ? NOWHERE : writer;
    }

    public void flush() {
        writer.flush();
    }

    /** Whether a walk may send more. */
    public boolean hasRoom() {
        return !dropping && sender.isDelivering() && sender.queuedBytes() < CONGESTED_BYTES;
    }

    /** Stops dropping if it can. Then it returns true, and the caller must record the gap. */
    public boolean resume() {
        if (dropping && sender.queuedBytes() < CONGESTED_BYTES) {
            dropping = false;
            return true;
        }
        return false;
    }

    private void queue(byte[] frame) {
        sender.add(frame);
        if (!dropping && sender.queuedBytes() > FULL_BYTES) {
            dropping = true;
            AgentThread.say("the agent's buffer is full, so it drops events until it can send again");
        }
    }
}
