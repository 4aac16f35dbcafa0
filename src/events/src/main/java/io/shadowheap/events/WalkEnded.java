package io.shadowheap.events;

import org.jspecify.annotations.Nullable;

/**
 * Closes a walk, which the engine then applies and marks.
 *
 * @param objects how many the walk visited, changed or not
 * @param jvmLiveBytes the JVM's own nearest figure for its live heap, less the agent's objects
 */
public record WalkEnded(
        long objects,
        double millis,
        double cpuMillis,
        @Nullable Long jvmLiveBytes) implements Event {}
