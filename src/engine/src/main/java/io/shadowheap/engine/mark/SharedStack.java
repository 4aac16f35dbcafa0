package io.shadowheap.engine.mark;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.function.LongConsumer;

/** Takes what the workers' queues cannot hold, in batches, up to a capacity. Memory follows its use. Thread-safe. */
final class SharedStack {
    private static final int MAX_CAPACITY = 512 << 20;

    private final LongArrayList entries = new LongArrayList();
    private int capacity;
    private volatile int size;

    SharedStack(int capacity) {
        this.capacity = capacity;
    }

    int size() {
        return size;
    }

    /** Returns false, and takes nothing, if the batch does not fit. */
    synchronized boolean push(long[] batch, int count) {
        if (size + count > capacity) {
            return false;
        }
        entries.addElements(size, batch, 0, count);
        size = entries.size();
        return true;
    }

    /** Fills the batch as far as it can, and returns how far. */
    synchronized int pop(long[] batch) {
        int count = Math.min(batch.length, size);
        entries.getElements(size - count, batch, 0, count);
        entries.size(size - count);
        size = entries.size();
        return count;
    }

    synchronized void grow() {
        capacity = Math.min(MAX_CAPACITY, 2 * capacity);
    }

    synchronized void clear() {
        entries.clear();
        entries.trim();
        size = 0;
    }

    synchronized void forEach(LongConsumer visitor) {
        entries.forEach(visitor);
    }
}
