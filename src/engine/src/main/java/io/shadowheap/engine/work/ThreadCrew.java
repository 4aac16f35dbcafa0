package io.shadowheap.engine.work;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Workers on real threads, borrowed from one pool for as long as there is work, so that an idle run holds none. */
public final class ThreadCrew implements Crew {
    private static final int SPINS = 200;
    private static final int YIELDS = 20;
    private static final long PARK_NANOS = 100_000;

    // Unbounded, because the workers of one crew wait for each other.
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(task -> {
        var thread = new Thread(task, "shadowheap-worker");
        thread.setDaemon(true);
        return thread;
    });

    private final int size;

    public ThreadCrew(int size) {
        if (size < 1) {
            throw new IllegalArgumentException("a crew needs at least one worker, not " + size);
        }
        this.size = size;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Shift start(Steps steps) {
        return new ThreadShift(steps).launchFrom(0);
    }

    @Override
    public void complete(Steps steps) {
        ThreadShift shift = new ThreadShift(steps).launchFrom(1);
        // Short work is often over before a thread has woken, and need not wait for one.
        for (int worker = 0; worker < size; worker++) {
            shift.work(worker);
        }
        shift.finish();
    }

    private final class ThreadShift implements Shift {
        private final Steps steps;
        private final AtomicIntegerArray taken = new AtomicIntegerArray(size);
        private final Semaphore left = new Semaphore(0);
        private final long startNanos = System.nanoTime();
        private final AtomicLong ranNanos = new AtomicLong();
        private volatile boolean stopped;
        private volatile @Nullable Throwable failure;

        ThreadShift(Steps steps) {
            this.steps = steps;
        }

        ThreadShift launchFrom(int firstWorker) {
            for (int worker = firstWorker; worker < size; worker++) {
                int id = worker;
                THREADS.execute(() -> work(id));
            }
            return this;
        }

        /** Does nothing if another thread is that worker. */
        void work(int worker) {
            if (taken.getAndSet(worker, 1) != 0) {
                return;
            }
            try {
                int waits = 0;
                for (Progress progress; !stopped && (progress = steps.step(worker)) != Progress.DONE; ) {
                    waits = progress == Progress.WAITING ? backOff(waits) : 0;
                }
            } catch (RuntimeException | Error e) {
                failure = e;
                stopped = true; // The others would wait for this worker forever.
            } finally {
                ranNanos.accumulateAndGet(System.nanoTime() - startNanos, Math::max);
                left.release();
            }
        }

        private int backOff(int waits) {
            if (waits < SPINS) {
                Thread.onSpinWait();
            } else if (waits < SPINS + YIELDS) {
                Thread.yield();
            } else {
                LockSupport.parkNanos(PARK_NANOS);
                return waits;
            }
            return waits + 1;
        }

        @Override
        public long stop() {
            stopped = true;
            return finish();
        }

        @Override
        public long finish() {
            left.acquireUninterruptibly(size);
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure instanceof RuntimeException exception) {
                throw exception;
            }
            return ranNanos.get();
        }
    }
}
