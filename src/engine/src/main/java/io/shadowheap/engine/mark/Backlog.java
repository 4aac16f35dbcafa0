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
    private final WorkQueue queue;
    private final SharedStack stack;
    private final Overflow overflow;
    private final long[] transfer;
    private WorkerCounters counters = new WorkerCounters();

    Backlog(MarkSettings settings, SharedStack stack, Overflow overflow) {
        this.queue = new WorkQueue(settings.queueEntries());
        this.stack = stack;
        this.overflow = overflow;
        this.transfer = new long[settings.transferEntries()];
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

    long stealFrom(Backlog victim) {
        counters.stealAttempts++;
        long entry = victim.hasSpare() ? victim.queue.steal() : WorkQueue.EMPTY;
        counters.steals += entry == WorkQueue.EMPTY ? 0 : 1;
        return entry;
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
