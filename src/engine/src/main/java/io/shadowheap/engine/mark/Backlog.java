package io.shadowheap.engine.mark;

import java.util.function.IntConsumer;

/**
 * The work that one worker has put aside where others can get at it: its queue, and behind that the shared stack.
 *
 * <pre>
 *   63..32                                              31..0
 * | the slot at which to go on, or 0 for a new object | node |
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

    int size() {
        return queue.size();
    }

    void push(long entry) {
        while (!queue.push(entry)) {
            spill();
        }
    }

    long pop() {
        return queue.pop();
    }

    /** Moves a batch from the shared stack to the empty queue, or returns false. */
    boolean refill() {
        int count = stack.size() == 0 ? 0 : stack.pop(transfer);
        for (int i = 0; i < count; i++) {
            push(transfer[i]);
        }
        counters.sharedPops += count;
        return count > 0;
    }

    long stealFrom(Backlog victim) {
        counters.stealAttempts++;
        long entry = victim.queue.steal();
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
