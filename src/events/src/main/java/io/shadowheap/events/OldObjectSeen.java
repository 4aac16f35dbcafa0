package io.shadowheap.events;

import java.util.List;

/**
 * A long-lived object that the JVM's own sampler still saw.
 *
 * @param stack where it was allocated, innermost frame first, as {@link StackFrame#label}s
 * @param path from the root to the object, if the recording has it, as {@code Class.field}
 */
public record OldObjectSeen(String className, List<String> stack, long bornMicros, List<String> path)
        implements Event {}
