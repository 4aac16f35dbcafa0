package io.shadowheap.events;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A collection of the observed JVM, with the JVM's own figures.
 *
 * @param id the JVM's number for it, as in {@code GC(12)}
 * @param name as the JVM calls it, such as {@code G1New} or {@code Pause Young (Normal)}
 * @param startMicros on the stream's clock
 * @param durationMillis from start to end, concurrent work included
 * @param pauseMillis the sum of its pauses
 * @param tenuringThreshold the one that this collection applied
 * @param bytesByAge the age table that it left; index 0 holds age 1
 */
public record JvmCollection(
        long id,
        Kind kind,
        String name,
        @Nullable String cause,
        long startMicros,
        double durationMillis,
        double pauseMillis,
        double longestPauseMillis,
        @Nullable Occupancy before,
        @Nullable Occupancy after,
        @Nullable Integer tenuringThreshold,
        boolean evacuationFailed,
        List<Long> bytesByAge,
        List<Phase> phases,
        List<References> references)
        implements Event {

    public enum Kind {
        YOUNG,
        MIXED,
        FULL,
        /** A concurrent cycle, with its pauses: G1's marking, or a cycle of Shenandoah or ZGC. */
        CONCURRENT
    }

    /** The heap's use on one side of the collection. Old bytes leave out humongous ones where both are known. */
    public record Occupancy(
            long usedBytes,
            @Nullable Long committedBytes,
            @Nullable Long edenBytes,
            @Nullable Long survivorBytes,
            @Nullable Long oldBytes,
            @Nullable Long humongousBytes) {}

    /** @param depth 0 for a pause or concurrent phase, 1 for its parts, and so on */
    public record Phase(String name, int depth, boolean concurrent, double millis) {}

    public record References(ClassDefined.Kind kind, long count) {}
}
