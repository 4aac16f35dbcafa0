package io.shadowheap.engine.report;

/**
 * A field, and the cards on which a store into it was the first since the scan before.
 *
 * @param field {@code []} for an array's elements
 */
public record CardSource(String className, String field, long cards) {}
