package io.shadowheap.engine.report;

import org.jspecify.annotations.Nullable;

/**
 * The shadow heap in a cycle. Samples count nowhere here.
 *
 * @param objects reachable or not: at remark for a marking, and afterwards for a young cycle
 * @param liveObjects known from markings and full cycles only, and not for a dump that cannot be traced
 */
public record HeapTotals(
        long objects,
        long bytes,
        @Nullable Long liveObjects,
        @Nullable Long liveBytes,
        long regionBytes,
        int regions) {}
