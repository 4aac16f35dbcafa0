package io.shadowheap.agent.send;

import io.shadowheap.agent.jvm.AgentThread;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** The thread that waits for the network, so that no other does. It tries each frame until it is stored. */
public final class Sender {
    private static final byte[] END = new byte[0];
    private static final long RETRY_MILLIS = 1000;

    /** What a queued frame takes of the heap beside its content. */
    private static final int FRAME_OVERHEAD_BYTES = 48;

    private final BlockingQueue<byte[]> frames = new LinkedBlockingQueue<>();
    private final AtomicLong queuedBytes = new AtomicLong();
    private final Destination destination;
    private final Thread thread;
    private volatile boolean delivering;
    private volatile boolean complained;

    public Sender(Destination destination, Consumer<Throwable> onFailure) {
        this.destination = destination;
        this.thread = new AgentThread("sender", this::run, onFailure);
    }

    public void start() {
        thread.start();
    }

    /** Sends what is queued, for at most the given time, and not at all if the last try failed. */
    public void stop(Duration patience) {
        frames.add(END);
        AgentThread.await(thread, complained ? Duration.ZERO : patience);
        thread.interrupt();
        AgentThread.await(thread, Duration.ofMillis(300));
    }

    void add(byte[] frame) {
        queuedBytes.addAndGet(frame.length + FRAME_OVERHEAD_BYTES);
        frames.add(frame);
    }

    long queuedBytes() {
        return queuedBytes.get();
    }

    /** Whether the last try succeeded. */
    boolean isDelivering() {
        return delivering;
    }

    private void run() {
        try {
            for (byte[] frame = frames.take(); frame != END; frame = frames.take()) {
                deliver(frame);
                queuedBytes.addAndGet(-frame.length - FRAME_OVERHEAD_BYTES);
            }
        } catch (InterruptedException expected) {
            // The time for the last frames is up.
        } finally {
            Thread.interrupted();
            frames.clear();
            close();
        }
    }

    private void deliver(byte[] frame) throws InterruptedException {
        while (true) {
            try {
                destination.send(frame);
                delivering = true;
                complained = false;
                return;
            } catch (IOException e) {
                delivering = false;
                if (!complained) {
                    complained = true;
                    AgentThread.say(e.getMessage() + "; the agent keeps trying");
                }
                Thread.sleep(RETRY_MILLIS);
            }
        }
    }

    private void close() {
        try {
            destination.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
