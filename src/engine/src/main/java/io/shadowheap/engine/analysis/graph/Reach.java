package io.shadowheap.engine.analysis.graph;

import io.shadowheap.engine.heap.Header;
import io.shadowheap.events.ClassDefined.Kind;

/**
 * What a first trace of the graph has learnt.
 *
 * @param objects how many it reached
 * @param joins at least all that have more than one incoming edge
 * @param weaklyHeld those that it reached only through soft or final references
 */
public record Reach(int objects, NodeSet joins, NodeSet weaklyHeld) {

    /** Whether a reference keeps a referent that nothing else holds, at least for a while. */
    public static boolean holdsReferent(long header) {
        Kind kind = Header.kind(header);
        return kind == Kind.SOFT_REFERENCE || kind == Kind.FINAL_REFERENCE;
    }
}
