package io.shadowheap.engine.report;

import org.jspecify.annotations.Nullable;

/**
 * A region at the end of a marking, before dead regions are freed. An object that spans regions is spread over them.
 *
 * @param start the JVM's address in a dump, and our own otherwise
 * @param type {@code eden}, {@code survivor}, {@code old}, {@code humongous-start}, {@code humongous-continuation} or,
 *     in a dump, {@code unknown}
 * @param previousLiveBytes at the marking before, if the region is that old
 * @param efficiency bytes gained per predicted millisecond, for a region ranked for mixed cycles
 * @param rememberedCards cards of other old regions that point into a ranked region
 */
public record RegionLiveness(
        int index,
        long start,
        String type,
        long capacityBytes,
        long usedBytes,
        @Nullable Long previousLiveBytes,
        long liveBytes,
        @Nullable Double efficiency,
        int rememberedCards,
        int codeRoots) {}
