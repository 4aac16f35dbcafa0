package io.shadowheap.events;

import java.util.List;

/**
 * Defines a positive thread id, or defines it anew.
 *
 * @param objectId the {@code Thread} object, or {@link EventSink#NULL}
 * @param stack innermost frame first
 * @param outOfMemory whether this thread was throwing the {@code OutOfMemoryError} that caused a dump
 */
public record ThreadDefined(int id, String name, long objectId, List<StackFrame> stack, boolean outOfMemory)
        implements Event {}
