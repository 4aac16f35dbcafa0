package io.shadowheap.engine.mark;

import java.util.function.IntConsumer;

/**
 * The work that one worker has put aside where others can get at it: its queue, and behind that the shared stack.
 *
 * <pre>
 *   63..32                                              31..0
 * | the first slot of a slice,  or 0 for its page   | node |
 * </pre>
 */
final class Backlog extends Padded {
    private final WorkQueue queue = new WorkQueue();
    private final int maxEntries;
    private final SharedStack stack;
    private final Overflow overflow;
    private final long[] transfer;
    private WorkerCounters counters = new WorkerCounters();

    Backlog(MarkSettings settings, SharedStack stack, Overflow overflow) {
        this.maxEntries = settings.queueEntries();
        this.stack = stack;
        this.overflow = overflow;
        this.transfer = new long[settings.transferEntries()];
        fit(0);
    }

    static long entry(int node, int fromSlot) {
        return (long) fromSlot << 32 | node;
    }

    static int node(long entry) {
        return (int) entry;
    }

    static int fromSlot(long entry) {
        return (int) (entry >>> 32);
    }

    /** Empties the queue, and makes room for so many pages: those that spill lose their turn, and the rest come round too soon. */
    void fit(int pages) {
        queue.reset(Math.min(maxEntries, 2 * Integer.highestOneBit(Math.max(pages, transfer.length))));
    }

    WorkerCounters counters() {
        return counters;
    }

    WorkerCounters takeCounters() {
        WorkerCounters taken = counters;
        counters = new WorkerCounters();
        return taken;
    }

    /** The owner keeps its last entry, or a long list would pass from one worker's cache to another's and back. */
    boolean hasSpare() {
        return queue.size() > 1;
    }

    void push(long entry) {
        while (!queue.push(entry)) {
            spill();
        }
        counters.localPushes++;
    }

    /** The queue's oldest entry, after a refill if need be, or {@link WorkQueue#EMPTY}. */
    long take() {
        counters.localPeakDepth = Math.max(counters.localPeakDepth, queue.size());
        while (queue.size() > 0 || refill()) {
            long entry = queue.steal();
            if (entry != WorkQueue.EMPTY) {
                counters.localPops++;
                return entry;
            }
        }
        return WorkQueue.EMPTY;
    }

    private boolean refill() {
        int count = stack.size() == 0 ? 0 : stack.pop(transfer);
        for (int i = 0; i < count; i++) {
            push(transfer[i]);
        }
        counters.sharedPops += count;
        return count > 0;
    }

    /** Takes up to half of another queue. Workers that took turns at its entries would share the cache lines of their pages. */
    boolean stealFrom(Backlog victim) {
        counters.stealAttempts++;
        int wanted = Math.min(transfer.length, victim.queue.size() / 2);
        int count = 0;
        for (long entry; count < wanted && (entry = victim.queue.steal()) != WorkQueue.EMPTY; count++) {
            push(entry);
        }
        counters.steals += count > 0 ? 1 : 0;
        return count > 0;
    }

    void clear() {
        queue.clear();
    }

    void forEachNode(IntConsumer visitor) {
        queue.forEach(entry -> visitor.accept(node(entry)));
    }

    /** What the stack cannot take is dropped. It is all marked, so the restart finds it in the bitmap. */
    private void spill() {
        int count = 0;
        for (long entry; count < transfer.length && (entry = queue.pop()) != WorkQueue.EMPTY; ) {
            transfer[count++] = entry;
        }
        if (stack.push(transfer, count)) {
            counters.sharedPushes += count;
            counters.sharedPeakDepth = Math.max(counters.sharedPeakDepth, stack.size());
        } else {
            overflow.signal();
        }
    }
}
