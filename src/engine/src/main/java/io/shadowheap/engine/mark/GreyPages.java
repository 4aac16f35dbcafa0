package io.shadowheap.engine.mark;

import io.shadowheap.engine.heap.NodeSpace;
import io.shadowheap.engine.heap.Region;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * For each page of nodes, whether it waits in a queue and which of its nodes were scanned. The others that are marked are
 * grey.
 *
 * <p>A worker marks a node and then asks whether its page waits; a scanner ends the wait and then reads the marks. Both
 * have a fence in between, so no grey node is left behind. Any other race only queues a page, or scans a node, twice.
 */
final class GreyPages extends Padded {
    static final int NODES = 1 << NodeSpace.PAGE_SHIFT;
    static final int WORDS = NODES / Long.SIZE;

    // A page's notes have two bits for each node: whether it was scanned, and whether it is known to be plain.
    static final int SCANNED = 0;
    static final int PLAIN = WORDS;
    private static final long[] NO_NOTES = {};

    private boolean[] waiting = {};
    private long[][] notes = {};

    void cover(int nodeLimit) {
        int pages = NodeSpace.pagesFor(nodeLimit);
        if (pages > waiting.length) {
            waiting = new boolean[pages + pages / 8];
            notes = new long[waiting.length][];
            Arrays.fill(notes, NO_NOTES);
        }
    }

    /** Returns true if the node's page did not wait yet, and the caller is to queue it. */
    boolean startWaiting(int node) {
        if (waiting[node >>> NodeSpace.PAGE_SHIFT]) {
            return false;
        }
        waiting[node >>> NodeSpace.PAGE_SHIFT] = true;
        return true;
    }

    void endWaiting(int node) {
        waiting[node >>> NodeSpace.PAGE_SHIFT] = false;
        VarHandle.fullFence();
    }

    /** For the scanner to fill in. */
    long[] notesAround(int node) {
        long[] bits = notes[node >>> NodeSpace.PAGE_SHIFT];
        if (bits == NO_NOTES) {
            bits = new long[2 * WORDS];
            notes[node >>> NodeSpace.PAGE_SHIFT] = bits;
        }
        return bits;
    }

    /** Makes all marked nodes grey again. */
    void clear(MarkScope scope) {
        for (Region region : scope.regions()) {
            int from = region.firstNode() >>> NodeSpace.PAGE_SHIFT;
            int to = NodeSpace.pagesFor(scope.tams(region));
            Arrays.fill(waiting, from, to, false);
            Arrays.fill(notes, from, to, NO_NOTES);
        }
    }
}
