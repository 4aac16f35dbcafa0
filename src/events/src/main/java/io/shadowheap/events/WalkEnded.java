package io.shadowheap.events;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Closes a walk, which the engine then applies and marks.
 *
 * @param objects how many the walk visited, changed or not
 * @param jvmLiveBytes the JVM's own nearest figure for its live heap, less the agent's objects
 * @param agentHeapBytes those objects
 * @param reached the youngest first; empty without samples
 */
public record WalkEnded(
        long objects,
        double millis,
        double cpuMillis,
        @Nullable Long jvmLiveBytes,
        @Nullable Long agentHeapBytes,
        List<Reached> reached)
        implements Event {

    /**
     * The sampled allocations of one stretch of time that the walk reached. The JVM cannot tell that an old object has
     * died until it marks, and a walk can.
     *
     * @param ageMicros how long before the walk's start the stretch begins; it ends where the one before it begins
     * @param bytes what the samples stand for
     * @param samples how many of equal weight would be as exact
     */
    public record Reached(long ageMicros, long bytes, int samples) {}
}
