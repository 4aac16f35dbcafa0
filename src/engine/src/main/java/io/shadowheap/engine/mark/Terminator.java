package io.shadowheap.engine.mark;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Lets workers agree that no work is left. Only a busy worker makes work, and a worker offers to stop only with none in
 * hand, so the trace is over once all have offered at the same time. From then on, no offer can be withdrawn.
 */
final class Terminator {
    private final int workers;
    private final AtomicInteger offers = new AtomicInteger();

    Terminator(int workers) {
        this.workers = workers;
    }

    void offer() {
        offers.incrementAndGet();
    }

    /** Returns false if it is too late. */
    boolean withdraw() {
        return offers.getAndUpdate(count -> count == workers ? count : count - 1) != workers;
    }

    boolean isAgreed() {
        return offers.get() == workers;
    }

    void reset() {
        offers.set(0);
    }
}
