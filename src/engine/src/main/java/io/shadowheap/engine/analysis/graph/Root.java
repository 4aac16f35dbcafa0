package io.shadowheap.engine.analysis.graph;

import io.shadowheap.events.RootKind;

/** A strong root. */
public record Root(int node, Rank rank, RootKind kind, int threadId, int frame) {

    /** In the order in which a path had best begin. */
    public enum Rank {
        APPLICATION_CLASS,
        JDK_CLASS,
        THREAD,
        OTHER,
        /** A variable or a monitor, which is the start of a path only if nothing else is. */
        LOCAL
    }
}
