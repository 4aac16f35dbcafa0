package io.shadowheap.engine.cycle;

/** What started a cycle. */
public enum Cause {
    EDEN_FULL,
    JVM_COLLECTION,
    OCCUPANCY,
    INTERVAL,
    WALK,
    DUMP,
    HEAP_EXHAUSTED,
    REQUESTED,
    END_OF_RUN
}
