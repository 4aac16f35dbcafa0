package io.shadowheap.engine.report;

import org.jspecify.annotations.Nullable;

/**
 * What our policy chose for the time after a cycle.
 *
 * @param jvmYoungBytes the young size that the observed JVM had at the collection followed
 * @param predictedPauseMillis for a young generation of {@code youngTargetBytes}
 * @param markingThresholdBytes the old occupancy that starts a marking
 */
public record PolicyState(
        long capacityBytes,
        long youngTargetBytes,
        @Nullable Long jvmYoungBytes,
        double predictedPauseMillis,
        int tenuringThreshold,
        long markingThresholdBytes) {}
