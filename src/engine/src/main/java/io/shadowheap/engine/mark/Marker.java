package io.shadowheap.engine.mark;

import io.shadowheap.engine.heap.Region;

/** Marks objects for one worker, and queues their pages unless a sweep will come to them. */
final class Marker extends Padded {
    private static final int BATCH = 256;

    private final MarkScope scope;
    private final GlobalFinger finger;
    private final GreyPages pages;
    private final Backlog backlog;
    private final int[] unmarked = new int[BATCH];
    private MarkBitmap marks = new MarkBitmap();
    private boolean weighing;
    private long weighedBytes;

    Marker(Trace trace, Backlog backlog) {
        this.scope = trace.scope;
        this.finger = trace.finger;
        this.pages = trace.pages;
        this.backlog = backlog;
    }

    void begin(MarkBitmap bitmap) {
        marks = bitmap;
    }

    /** Starts or stops adding up the bytes that get marked here, and returns the sum so far. */
    long weigh(boolean on) {
        long bytes = weighedBytes;
        weighing = on;
        weighedBytes = 0;
        return bytes;
    }

    void reach(int node) {
        backlog.counters().referencesReached++;
        markGrey(node, 1L << node);
    }

    void reachAll(int[] references, int from, int to) {
        backlog.counters().referencesReached += to - from;
        markAll(references, from, to);
    }

    void markAll(int[] references, int from, int to) {
        for (int count; from < to; from += count) {
            count = Math.min(BATCH, to - from);
            markNeighboursTogether(marks.keepUnmarked(references, from, from + count, unmarked));
        }
    }

    /** Those in one word of the bitmap share an atomic update. */
    private void markNeighboursTogether(int count) {
        int[] nodes = unmarked;
        for (int i = 0; i < count; ) {
            int first = nodes[i++];
            long bits = 1L << first;
            for (; i < count && (nodes[i] ^ first) < Long.SIZE; i++) {
                bits |= 1L << nodes[i];
            }
            markGrey(first, bits);
        }
    }

    private void markGrey(int node, long bits) {
        if (mark(node, bits) && node < finger.node()) {
            queue(node);
        }
    }

    /** Marks some of the nodes that share this one's word, and returns whether any was new. */
    boolean mark(int node, long bits) {
        long inScope = bits & scope.bitsAround(node);
        long fresh = inScope == 0 ? 0 : marks.tryMarkAll(node, inScope);
        if (weighing) {
            weigh(node & -Long.SIZE, fresh);
        }
        return fresh != 0;
    }

    void queue(int node) {
        if (pages.startWaiting(node)) {
            backlog.push(Backlog.entry(node & -GreyPages.NODES, 0));
        }
    }

    private void weigh(int firstNode, long bits) {
        for (; bits != 0; bits &= bits - 1) {
            int node = firstNode + Long.numberOfTrailingZeros(bits);
            Region region = scope.regionOf(node);
            weighedBytes += region.bytes(node - region.firstNode());
        }
    }
}
