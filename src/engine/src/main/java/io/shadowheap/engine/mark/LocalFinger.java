package io.shadowheap.engine.mark;

/** The part of its claimed region that one worker's sweep has yet to visit: nodes {@code position..limit)}. */
final class LocalFinger extends Padded {
    int position;
    int limit;

    boolean isDone() {
        return position == limit;
    }

    boolean willVisit(int node) {
        return node >= position && node < limit;
    }

    /** Moves past the next marked node and returns it; or to the limit, and returns 0. */
    int advance(MarkBitmap marks) {
        int node = marks.nextMarked(position, limit);
        position = Math.min(limit, node + 1);
        return node == limit ? 0 : node;
    }

    void reset() {
        position = 0;
        limit = 0;
    }
}
