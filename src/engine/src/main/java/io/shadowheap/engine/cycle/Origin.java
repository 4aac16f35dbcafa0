package io.shadowheap.engine.cycle;

/** How a heap's objects entered it. */
public enum Origin {
    /** A run with no graph, or none yet. */
    NONE,
    ALLOCATED,
    FOUND,
    PLACED
}
