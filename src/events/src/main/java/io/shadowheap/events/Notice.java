package io.shadowheap.events;

/** Something that whoever reads the run must know, as a sentence. */
public record Notice(Kind kind, String message) implements Event {

    public enum Kind {
        /** The input is incomplete, and so are all figures from it. */
        PARTIAL,
        /** The source sees less than it was asked to. */
        DEGRADED,
        /** A figure rests on an assumption. */
        ASSUMED
    }
}
