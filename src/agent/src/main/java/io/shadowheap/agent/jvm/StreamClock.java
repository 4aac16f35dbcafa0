package io.shadowheap.agent.jvm;

import java.time.Instant;

/** The time of a run's stream. Any thread may read it. */
public final class StreamClock {
    private final Instant origin = Instant.now();
    private final long originNanos = System.nanoTime();

    public Instant origin() {
        return origin;
    }

    public long micros() {
        return (System.nanoTime() - originNanos) / 1000;
    }
}
