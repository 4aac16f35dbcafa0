package io.shadowheap.engine.mark;

import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The snapshot barrier's log: the mutator fills buffers with nodes, and workers drain the full ones. */
final class SnapshotQueue {
    private final Queue<int[]> full = new ConcurrentLinkedQueue<>();
    private int[] current;
    private int size;

    SnapshotQueue(int bufferEntries) {
        current = new int[bufferEntries];
    }

    void add(int node) {
        current[size++] = node;
        if (size == current.length) {
            flush();
        }
    }

    /** Hands over the mutator's buffer, however little it holds. */
    void flush() {
        if (size > 0) {
            full.add(Arrays.copyOf(current, size));
            size = 0;
        }
    }

    boolean hasBuffers() {
        return !full.isEmpty();
    }

    int @Nullable [] take() {
        return full.poll();
    }

    void clear() {
        full.clear();
        size = 0;
    }

    void forEach(IntConsumer visitor) {
        full.forEach(buffer -> Arrays.stream(buffer).forEach(visitor));
        Arrays.stream(current, 0, size).forEach(visitor);
    }
}
