package io.shadowheap.engine.mark;

import io.shadowheap.engine.heap.Region;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Divides the scope's regions into those that a worker has claimed and those that a sweep is yet to visit.
 *
 * <p>A worker marks a node and then reads the finger; a sweeper moves the finger and then reads marks. Both first steps
 * are atomic updates, so at least one of the two sees the other, and no marked node goes unscanned.
 */
final class GlobalFinger extends Padded {
    private final MarkScope scope;
    private final AtomicInteger claimed = new AtomicInteger();

    GlobalFinger(MarkScope scope) {
        this.scope = scope;
    }

    /** The next region, or {@link Region#NONE}. */
    Region claim() {
        if (claimed.get() >= scope.regionCount()) {
            return Region.NONE;
        }
        int position = claimed.getAndIncrement();
        return position < scope.regionCount() ? scope.region(position) : Region.NONE;
    }

    /** The lowest node that no worker has claimed. */
    int node() {
        int position = claimed.get();
        return position < scope.regionCount() ? scope.region(position).firstNode() : Integer.MAX_VALUE;
    }

    void reset() {
        claimed.set(0);
    }
}
