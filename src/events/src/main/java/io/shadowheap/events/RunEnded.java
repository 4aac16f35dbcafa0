package io.shadowheap.events;

/** The last event of a run. The engine finishes its marking, and marks an exact stream's heap one last time. */
public record RunEnded() implements Event {}
