package io.shadowheap.events;

import java.util.List;

/**
 * Defines a positive allocation site id, or defines it anew.
 *
 * @param stack innermost frame first
 */
public record SiteDefined(int id, List<StackFrame> stack) implements Event {}
