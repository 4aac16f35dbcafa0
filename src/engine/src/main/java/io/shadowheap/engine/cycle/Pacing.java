package io.shadowheap.engine.cycle;

/**
 * Where in the stream a marking's phases fall. The workers' progress never decides: the mutator waits for them if need be.
 * Each concurrent phase ends after so many events or so much stream time, whichever comes first.
 *
 * @param markEvents the least; a large heap gets one event for every two objects
 * @param intervalMicros a marking starts when there has been none for this long
 */
public record Pacing(long markEvents, long markMicros, long cleanupEvents, long cleanupMicros, long intervalMicros) {
    public static final Pacing DEFAULTS = new Pacing(1 << 16, 200_000, 1 << 14, 50_000, 60_000_000);
}
