package io.shadowheap.agent.sample;

import io.shadowheap.agent.hooks.Hooks;
import io.shadowheap.agent.jvm.AgentThread;
import io.shadowheap.agent.jvm.Allocation;
import io.shadowheap.agent.jvm.HostJvm;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** The thread that opens the hooks' gate for a moment, at random times, and measures how much of the allocation passes it. */
final class Gate {
    private static final long OPEN_NANOS = 2_000_000;
    private static final int PARTS = 1 << Hooks.GATE_HALVINGS;
    private static final long CLOSED_NANOS = (PARTS - 1) * OPEN_NANOS;

    /** In a round this long the JVM was stopped, as by a debugger or a heap dump. */
    private static final long STOPPED_NANOS = 500_000_000;

    private static final double LEAST_SLOWING = 0.5;
    private static final double FADE = 0.998;
    private static final int PRIOR_OPENINGS = 40;

    /**
     * An application that allocates faster is slowed by its hooks while the gate is open, so its bytes must be counted. For a
     * slower one time does better, since the agent's own threads would show among the bytes.
     */
    private static final double BUSY_BYTES_PER_NANO = 0.05;

    private final SplittableRandom random = new SplittableRandom();
    private final Hooks hooks;
    private final HostJvm jvm;
    private final Thread thread;
    private volatile double openShare = 1.0 / PARTS;

    Gate(Hooks hooks, HostJvm jvm, Consumer<Throwable> onFailure) {
        this.hooks = hooks;
        this.jvm = jvm;
        thread = new AgentThread("gate", this::run, onFailure);
    }

    void start() {
        thread.start();
    }

    double openShare() {
        return openShare;
    }

    void stop() {
        thread.interrupt();
        AgentThread.await(thread, Duration.ofSeconds(1));
    }

    private void run() {
        var byTime = new Share();
        var byBytes = new Share();
        byTime.add(OPEN_NANOS, PARTS * OPEN_NANOS);
        long start = System.nanoTime();
        long startBytes = applicationBytes();
        while (!thread.isInterrupted()) {
            long collections = jvm.collections();
            LockSupport.parkNanos(CLOSED_NANOS / 2 + random.nextLong(CLOSED_NANOS));
            long openedBytes = applicationBytes();
            long opened = System.nanoTime();
            hooks.setGate(true);
            LockSupport.parkNanos(OPEN_NANOS);
            hooks.setGate(false);
            long end = System.nanoTime();
            long endBytes = applicationBytes();
            // A pause on either side of the gate is time in which nothing is allocated.
            if (collections == jvm.collections() && end - start < STOPPED_NANOS) {
                byTime.add(end - opened, end - start);
            }
            byBytes.add(endBytes - openedBytes, endBytes - startBytes);
            openShare =
                    byTime.share() * (byBytes.all > BUSY_BYTES_PER_NANO * byTime.all ? slowing(byBytes, byTime) : 1);
            start = end;
            startBytes = endBytes;
        }
    }

    /** An application that allocates in bursts misses some openings by chance, so the first few say little. */
    private static double slowing(Share byBytes, Share byTime) {
        double measured = Math.max(LEAST_SLOWING, Math.min(1 / LEAST_SLOWING, byBytes.share() / byTime.share()));
        return (byBytes.openings * measured + PRIOR_OPENINGS) / (byBytes.openings + PRIOR_OPENINGS);
    }

    private long applicationBytes() {
        return Math.max(0, Allocation.COUNTS.totalBytes() - Allocation.COUNTS.borrowedBytes());
    }

    /** Fading sums of something while the gate was open, and of all of it. */
    private static final class Share {
        double open;
        double all;

        double openings;

        double share() {
            return open / all;
        }

        void add(long whileOpen, long inAll) {
            open = FADE * open + whileOpen;
            all = FADE * all + inAll;
            openings++;
        }
    }
}
