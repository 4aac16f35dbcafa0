package io.shadowheap.events;

/**
 * Closes a heap dump, which the engine then marks.
 *
 * @param traceable false if roots or objects are missing, so that only counts can be given, and no liveness
 */
public record DumpEnded(boolean traceable) implements Event {}
