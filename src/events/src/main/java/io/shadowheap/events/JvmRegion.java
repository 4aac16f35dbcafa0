package io.shadowheap.events;

/**
 * The state of one of the observed JVM's own regions, replacing any earlier one at that index.
 *
 * @param type as the JVM calls it
 */
public record JvmRegion(int index, long start, String type, long usedBytes) implements Event {}
