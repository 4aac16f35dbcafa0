package io.shadowheap.agent;

import io.shadowheap.agent.hooks.Hooks;
import io.shadowheap.agent.jvm.AgentThread;
import io.shadowheap.agent.send.Destination;
import io.shadowheap.agent.send.FileDestination;
import io.shadowheap.agent.send.KafkaDestination;
import io.shadowheap.agent.send.Outbox;
import io.shadowheap.agent.send.Sender;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One run's life: its thread, how it ends, and that a failure anywhere switches it off. */
final class Session {
    enum Ending {
        /** The JVM exits, so nothing needs undoing. */
        EXITED,
        /** New options follow, and decide about the hooks. */
        REPLACED,
        DETACHED,
        FAILED
    }

    private static final Duration LAST_FRAMES = Duration.ofSeconds(2);
    private static final Duration EXIT_BOUND = Duration.ofSeconds(3);
    private static final Duration DETACH_BOUND = Duration.ofSeconds(20);

    private final UUID runId = UUID.randomUUID();
    private final AtomicReference<@Nullable Ending> ending = new AtomicReference<>();
    private final Thread thread = new AgentThread("main", this::run, this::fail);
    private final Thread atExit = new AgentThread("exit", () -> stop(Ending.EXITED), this::fail);
    private final Sender sender;
    private final Observation observation;

    private Session(Options options, Instrumentation instrumentation) {
        Destination destination = options.file() != null
                ? new FileDestination(options.file())
                : new KafkaDestination(options.kafka(), runId);
        sender = new Sender(destination, this::fail);
        observation = new Observation(options, instrumentation, new Outbox(runId, sender), this::fail);
    }

    /** Only what must precede the application's first line is done on the caller's thread. */
    static Session start(Options options, Instrumentation instrumentation) {
        var session = new Session(options, instrumentation);
        Runtime.getRuntime().addShutdownHook(session.atExit);
        session.thread.start();
        return session;
    }

    UUID runId() {
        return runId;
    }

    boolean isRunning() {
        return ending.get() == null;
    }

    /** Ends the run, and waits a bounded time for its last frames. */
    void stop(Ending how) {
        ending.compareAndSet(null, how);
        LockSupport.unpark(thread);
        AgentThread.await(thread, how == Ending.EXITED ? EXIT_BOUND : DETACH_BOUND);
    }

    private void fail(Throwable failure) {
        if (ending.compareAndSet(null, Ending.FAILED)) {
            observation.failed(failure);
            LockSupport.unpark(thread);
            AgentThread.say("the agent is off: " + AgentThread.describe(failure));
        }
    }

    private void run() {
        try {
            // An agent that is given twice is replaced at once, and should leave no empty run behind.
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            if (ending.get() != Ending.REPLACED) {
                observe();
            }
        } catch (Throwable failure) {
            fail(failure);
        } finally {
            release();
        }
    }

    private void observe() {
        sender.start();
        observation.open();
        try {
            while (isRunning()) {
                LockSupport.parkNanos(observation.advance());
                if (Thread.interrupted()) {
                    // Our other threads, Kafka's and JFR's have probably been too, and have ended or would spin.
                    fail(new InterruptedException("the application interrupted the agent's threads"));
                }
            }
        } catch (Throwable failure) {
            fail(failure);
        }
        observation.finish();
    }

    private void release() {
        sender.stop(LAST_FRAMES);
        Ending how = ending.get();
        if (how == Ending.EXITED) {
            return;
        }
        observation.close();
        if (how != Ending.REPLACED) {
            Hooks.remove();
        }
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException ignored) {
            // The JVM has begun to exit.
        }
    }
}
