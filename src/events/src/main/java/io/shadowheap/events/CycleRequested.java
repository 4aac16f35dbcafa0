package io.shadowheap.events;

/** Asks for a cycle at this point of an exact stream. */
public record CycleRequested(Kind kind) implements Event {

    public enum Kind {
        YOUNG,
        /** Starts a concurrent marking, after finishing any that runs. */
        MARK,
        FULL
    }
}
