package io.shadowheap.engine.mark;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/**
 * A bounded work-stealing deque, after Chase and Lev, "Dynamic Circular Work-Stealing Deque" (2005). Its owner pushes and
 * pops at the bottom; any thread steals at the top. Entries are never 0.
 */
final class WorkQueue extends Padded {
    static final long EMPTY = 0;

    private long[] entries = {};
    private int mask;
    private final AtomicLong top = new AtomicLong();
    private final AtomicLong bottom = new AtomicLong();

    /** Empties the queue, and gives it room for a power of two. Only while no other thread uses it. */
    void reset(int capacity) {
        clear();
        if (capacity != entries.length) {
            entries = new long[capacity];
            mask = capacity - 1;
        }
    }

    /** Exact for the owner when nobody steals; otherwise a hint. */
    int size() {
        return (int) Math.max(0, bottom.get() - top.get());
    }

    /** Returns false if the queue is full. */
    boolean push(long entry) {
        long end = bottom.getPlain();
        if (end - top.getAcquire() > mask) {
            return false;
        }
        entries[(int) end & mask] = entry;
        bottom.setRelease(end + 1);
        return true;
    }

    long pop() {
        long last = bottom.getPlain() - 1;
        if (last < top.getAcquire()) {
            return EMPTY;
        }
        bottom.set(last); // A full fence: thieves must see the claim before we look at the top again.
        long first = top.get();
        if (first < last) {
            return entries[(int) last & mask];
        }
        boolean won = first == last && top.compareAndSet(first, first + 1);
        bottom.setRelease(last + 1);
        return won ? entries[(int) last & mask] : EMPTY;
    }

    /** Returns {@link #EMPTY} also if another thread took the entry first. */
    long steal() {
        long first = top.get();
        if (first >= bottom.get()) {
            return EMPTY;
        }
        long entry = entries[(int) first & mask];
        return top.compareAndSet(first, first + 1) ? entry : EMPTY;
    }

    /** Only while nobody steals. */
    void clear() {
        top.set(bottom.get());
    }

    /** Only while no worker runs. */
    void forEach(LongConsumer visitor) {
        for (long at = top.get(); at < bottom.get(); at++) {
            visitor.accept(entries[(int) at & mask]);
        }
    }
}
