package io.shadowheap.engine.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A thread of a dump.
 *
 * @param outOfMemory whether it was throwing the error that caused the dump
 * @param retainedBytes by its {@code Thread} object and its frames
 * @param frames innermost first
 */
public record ThreadStack(
        String name, @Nullable String objectId, boolean outOfMemory, long retainedBytes, List<Frame> frames) {

    /** @param retainedBytes by those locals that nothing holds but stacks; one in several frames counts in the outermost */
    public record Frame(String method, long retainedBytes, List<Local> locals) {}

    public record Local(String id, String className, long retainedBytes) {}
}
