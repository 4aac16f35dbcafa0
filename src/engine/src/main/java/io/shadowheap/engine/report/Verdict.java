package io.shadowheap.engine.report;

import java.util.List;

/**
 * Whether a run leaks, as far as can be told at one moment.
 *
 * @param state {@link #LEAKING}, {@link #GROWING_OUTSIDE}, {@link #HEALTHY} or {@link #UNDECIDED}
 * @param markings how many have been compared
 * @param suspects how many holders grow
 * @param outside what grows outside the heap, whatever the state
 */
public record Verdict(String state, String sentence, long micros, long markings, int suspects, List<Outside> outside) {
    public static final String LEAKING = "leaking";
    public static final String GROWING_OUTSIDE = "growing-outside-heap";
    public static final String HEALTHY = "healthy";
    public static final String UNDECIDED = "undecided";

    public static final Verdict NO_MARKING =
            new Verdict(UNDECIDED, "Growth is unknown: no heap has been marked.", 0, 0, 0, List.of());

    /**
     * @param kind {@code resident}, {@code direct-buffers}, {@code metaspace} or {@code threads}
     * @param amount bytes, or threads
     */
    public record Outside(String kind, long amount, Growth growth) {
        public String sentence() {
            String subject = switch (kind) {
                case "threads" -> "The number of threads grows";
                case "direct-buffers" -> "Direct buffers grow";
                case "metaspace" -> "Metaspace grows";
                default -> "Resident memory outside the heap grows";
            };
            String perMinute = kind.equals("threads")
                    ? String.valueOf(Math.round(growth.perMinute() * 100) / 100.0)
                    : Wording.bytes(growth.perMinute());
            return subject + " by " + growth.describe(perMinute, "the limit is reached");
        }
    }
}
