package io.shadowheap.engine.report;

import org.jspecify.annotations.Nullable;

/**
 * Growth that has neither levelled off nor been released.
 *
 * @param perMinute bytes, or threads, averaged over the window
 * @param sinceMicros the stream's time when it began, as far as it was seen
 * @param windowSeconds how much of the past the rate rests on
 * @param secondsLeft an estimate of the time until the heap is full or a limit is reached; null if none is known
 */
public record Growth(
        double perMinute,
        long sinceMicros,
        double windowSeconds,
        @Nullable Double secondsLeft) {

    /** The end of a sentence, from the amount a minute on. */
    public String describe(String amount, String atTheLimit) {
        return amount + " a minute over the last " + Wording.duration(windowSeconds)
                + (secondsLeft == null
                        ? "."
                        : "; at that rate " + atTheLimit + " in about " + Wording.duration(secondsLeft) + ".");
    }

    /** @param room what is left below the limit */
    public Growth towards(@Nullable Long room) {
        return new Growth(
                perMinute, sinceMicros, windowSeconds, room == null ? null : Math.max(0, room) / perMinute * 60);
    }
}
