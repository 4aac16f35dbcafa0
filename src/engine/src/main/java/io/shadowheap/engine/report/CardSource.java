package io.shadowheap.engine.report;

/**
 * A field whose stores turned clean cards dirty since the scan before.
 *
 * @param field {@code []} for an array's elements
 */
public record CardSource(String className, String field, long cards) {}
