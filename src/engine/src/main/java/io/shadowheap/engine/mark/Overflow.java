package io.shadowheap.engine.mark;

import java.util.concurrent.Phaser;

/**
 * The signal that the shared stack was full and entries were dropped, and the barrier at which workers then meet. Nobody
 * blocks at it: a worker arrives, and asks in later steps whether the others have.
 */
final class Overflow {
    private Phaser barrier;
    private volatile boolean signalled;

    Overflow(int workers) {
        barrier = new Phaser(workers);
    }

    void signal() {
        signalled = true;
    }

    boolean isSignalled() {
        return signalled;
    }

    void acknowledge() {
        signalled = false;
    }

    /** Returns the meeting to ask about. */
    int arrive() {
        return barrier.arrive();
    }

    boolean allArrived(int meeting) {
        return barrier.getPhase() != meeting;
    }

    /** An abort can leave workers waiting at the barrier. */
    void reset() {
        signalled = false;
        barrier = new Phaser(barrier.getRegisteredParties());
    }
}
