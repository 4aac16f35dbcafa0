package io.shadowheap.service.timeline;

/** What is followed over time. The ordinals are stored, so new constants go last. */
public enum Series {
    // Ours.
    LIVE_BYTES,
    /** The JVM's figure for its live heap, less ours. */
    UNEXPLAINED_BYTES,
    MISSED_BYTES,
    PREDICTED_SURVIVING_BYTES,
    SURVIVING_BYTES,

    // The observed JVM's.
    JVM_BEFORE_BYTES,
    JVM_AFTER_BYTES,
    JVM_COMMITTED_BYTES,
    JVM_PAUSE_MICROS,
    JVM_ALLOCATED_BYTES_PER_SECOND,
    JVM_PROMOTED_BYTES_PER_SECOND,
    JVM_RESIDENT_BYTES,
    JVM_CONTAINER_USED_BYTES,
    JVM_CONTAINER_LIMIT_BYTES,
    JVM_METASPACE_BYTES,
    JVM_DIRECT_BUFFER_BYTES,
    JVM_THREADS,

    // The agent's.
    AGENT_BYTES,
    WALK_MICROS,
    WALK_CPU_MICROS,
    WALK_OBJECTS,
    GAPS
}
