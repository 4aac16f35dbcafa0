package io.shadowheap.engine.report;

import org.jspecify.annotations.Nullable;

/**
 * Our own time in a phase; never a pause of the observed JVM.
 *
 * @param name the path from its top-level phase, as in {@code remark/references}
 * @param run this phase's times over the run so far, this one included; null in a stored cycle without its detail
 */
public record PhaseTime(
        String name, int depth, double millis, @Nullable Spread run) {

    public record Spread(long count, double meanMillis, double deviationMillis, double maxMillis) {}
}
