package io.shadowheap.events;

/**
 * Opens a walk. A walk that is opened and never ended is dropped, so only a baseline can follow it.
 *
 * @param baseline whether the walk replaces all found objects and roots, in place of sending differences. A run's first
 *     walk is one, and so is the first after a {@link Gap}.
 */
public record WalkStarted(boolean baseline) implements Event {}
