package io.shadowheap.engine.mark;

import io.shadowheap.engine.heap.Region;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Marks objects for one worker, and holds those that it must scan itself because no sweep will come to them. The stack is
 * private, so it needs no fence. Its oldest part goes to the worker's queue when it is full, and when that is empty.
 */
final class GreyStack extends Padded {
    /** The most references that are marked in one go. */
    static final int MAX_TARGETS = 512;

    private static final int MAX_OFFER = 32;

    private final MarkScope scope;
    private final GlobalFinger globalFinger;
    private final LocalFinger localFinger;
    private final Backlog backlog;
    private final int capacity;
    private final int[] nodes;
    private int size;
    private MarkBitmap marks = new MarkBitmap();
    private boolean weighing;
    private long weighedBytes;

    /** Only written, so that the loads that stand in for prefetches are not optimised away. */
    private long touched;

    GreyStack(int capacity, MarkScope scope, GlobalFinger globalFinger, LocalFinger localFinger, Backlog backlog) {
        this.scope = scope;
        this.globalFinger = globalFinger;
        this.localFinger = localFinger;
        this.backlog = backlog;
        this.capacity = capacity;
        this.nodes = new int[capacity + MAX_TARGETS];
    }

    void begin(MarkBitmap bitmap) {
        marks = bitmap;
    }

    void clear() {
        size = 0;
    }

    boolean isEmpty() {
        return size == 0;
    }

    boolean isWeighing() {
        return weighing;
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
        if (scope.contains(node) && marks.tryMark(node)) {
            nodes[size] = node;
            admit(size + 1);
        }
    }

    void reachAll(int[] references, int from, int to) {
        backlog.counters().referencesReached += to - from;
        for (; to - from > MAX_TARGETS; from += MAX_TARGETS) {
            mark(references, from, from + MAX_TARGETS);
        }
        mark(references, from, to);
    }

    /** Marks references that lie all over the heap. Their words are loaded first, so that the cache misses overlap. */
    void markScattered(int[] references, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += marks.wordOf(references[i]);
        }
        touched = sum;
        mark(references, 0, count);
    }

    /** Neighbours in one word of the bitmap share an atomic update. */
    private void mark(int[] references, int from, int to) {
        int top = size;
        while (from < to) {
            int first = references[from++];
            long bits = 1L << first;
            for (int next; from < to && ((next = references[from]) ^ first) < Long.SIZE; from++) {
                bits |= 1L << next;
            }
            bits &= scope.bitsAround(first);
            for (long fresh = bits == 0 ? 0 : marks.tryMarkAll(first, bits); fresh != 0; fresh &= fresh - 1) {
                nodes[top++] = first & -Long.SIZE | Long.numberOfTrailingZeros(fresh);
            }
        }
        if (top > size) {
            admit(top);
        }
    }

    /** Keeps, of the newly marked nodes above the stack's top, those that no sweep will come to. */
    private void admit(int top) {
        if (weighing) {
            weighNewlyMarked(top);
        }
        int unclaimed = globalFinger.node();
        int kept = unclaimed == Integer.MAX_VALUE && localFinger.isDone() ? top : dropUnswept(top, unclaimed);
        backlog.counters().localPushes += kept - size;
        size = kept;
        if (kept > capacity) {
            giveOldest(kept - capacity / 2);
        }
    }

    private int dropUnswept(int top, int unclaimed) {
        int kept = size;
        for (int i = kept; i < top; i++) {
            int node = nodes[i];
            nodes[kept] = node;
            kept += node < unclaimed && !localFinger.willVisit(node) ? 1 : 0;
        }
        return kept;
    }

    private void weighNewlyMarked(int top) {
        for (int i = size; i < top; i++) {
            Region region = scope.regionOf(nodes[i]);
            weighedBytes += region.bytes(nodes[i] - region.firstNode());
        }
    }

    /** Takes a node that is marked already. */
    void push(int node) {
        nodes[size++] = node;
        if (size > capacity) {
            giveOldest(size - capacity / 2);
        }
    }

    /** Moves the newest nodes to the start of an array, and returns how many. */
    int popInto(int[] batch, int most) {
        int count = Math.min(size, most);
        size -= count;
        System.arraycopy(nodes, size, batch, 0, count);
        return count;
    }

    /** Sees to it that there is something to steal. The oldest nodes tend to lead to the most work. */
    void offer() {
        if (size > 1 && backlog.size() == 0) {
            giveOldest(Math.min(size / 2, MAX_OFFER));
        }
    }

    private void giveOldest(int count) {
        WorkerCounters counters = backlog.counters();
        counters.localPeakDepth = Math.max(counters.localPeakDepth, (long) size + backlog.size());
        for (int i = 0; i < count; i++) {
            backlog.push(Backlog.entry(nodes[i], 0));
        }
        size -= count;
        System.arraycopy(nodes, count, nodes, 0, size);
    }

    int size() {
        return size;
    }

    void forEach(IntConsumer visitor) {
        Arrays.stream(nodes, 0, size).forEach(visitor);
    }
}
