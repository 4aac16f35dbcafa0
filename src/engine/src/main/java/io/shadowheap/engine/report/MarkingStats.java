package io.shadowheap.engine.report;

import org.jspecify.annotations.Nullable;

/**
 * What a marking found and did, beyond its totals.
 *
 * @param softBytes live only through soft references
 * @param finalizableBytes live only until finalized
 * @param missedBytes unreachable in the shadow heap, but not yet forgotten by the agent; in a dump, all garbage
 * @param jvmLiveBytes the JVM's own figure at the end of the walk
 * @param youngCycles how many ran in its midst
 * @param overflows how often the shared stack filled and marking restarted; varies with scheduling
 * @param abortedMarkings markings that a full cycle cut short
 * @param candidateRegions old regions ranked for mixed cycles
 * @param droppedCards dirty cards that no live object covered
 */
public record MarkingStats(
        long softBytes,
        long finalizableBytes,
        long missedObjects,
        long missedBytes,
        @Nullable Long jvmLiveBytes,
        int youngCycles,
        int overflows,
        int abortedMarkings,
        int freedRegions,
        int candidateRegions,
        long liveCards,
        long droppedCards) {}
