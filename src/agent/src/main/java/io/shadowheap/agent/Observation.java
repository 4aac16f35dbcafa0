package io.shadowheap.agent;

import io.shadowheap.agent.hooks.Hooks;
import io.shadowheap.agent.jvm.AgentThread;
import io.shadowheap.agent.jvm.FlightStream;
import io.shadowheap.agent.jvm.HostJvm;
import io.shadowheap.agent.jvm.StackLocals;
import io.shadowheap.agent.jvm.StreamClock;
import io.shadowheap.agent.jvm.Vitals;
import io.shadowheap.agent.sample.Sampling;
import io.shadowheap.agent.send.Catalog;
import io.shadowheap.agent.send.Outbox;
import io.shadowheap.agent.walk.WalkSchedule;
import io.shadowheap.agent.walk.Walker;
import io.shadowheap.events.Gap;
import io.shadowheap.events.Notice;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes turns between the sources of a run's events. After construction only the session's thread calls it, so events
 * need no lock, and a walk proceeds in slices between the other work.
 */
final class Observation {
    private static final long TICK_MICROS = 100_000;
    private static final long HEARTBEAT_MICROS = 900_000;

    private final StreamClock clock = new StreamClock();
    private final List<Notice> notices = new ArrayList<>();
    private final Options options;
    private final Outbox outbox;
    private final Catalog catalog;
    private final HostJvm jvm = new HostJvm();
    private final Vitals vitals = new Vitals();
    private final Sampling sampling;
    private @Nullable FlightStream flight;
    private @Nullable WalkSchedule walks;
    private volatile @Nullable Throwable failure;
    private long nextTickMicros;
    private long nextHeartbeatMicros;
    private long nextBaselineMicros;

    Observation(Options options, Instrumentation instrumentation, Outbox outbox, Consumer<Throwable> onFailure) {
        this.options = options;
        this.outbox = outbox;
        catalog = new Catalog(outbox);
        boolean hasRecorder = ModuleLayer.boot().findModule("jdk.jfr").isPresent();
        sampling = new Sampling(jvm, clock, outbox, catalog, onFailure);
        flight = hasRecorder ? new FlightStream(clock, sampling.recorderSink(), catalog, onFailure) : null;
        var locals = new StackLocals();
        if (options.graph()) {
            var walker = new Walker(instrumentation, jvm, outbox, catalog, locals, sampling, options.redactThreads());
            walks = new WalkSchedule(
                    walker, outbox, vitals, options.walkInterval(), options.cpuShare(), options.memoryBytes());
        }
        if (options.graph() && options.hooks()) {
            // Now, because a method that is already running, such as main, never takes hooks.
            sampling.hook(Hooks.install(instrumentation), instrumentation, locals);
        } else {
            Hooks.remove();
        }
    }

    void open() {
        introduce();
        sampling.start();
        if (flight != null) {
            flight.start();
        } else {
            doWithoutRecorder("This Java runtime lacks the module jdk.jfr");
        }
    }

    /** Does what is due, and returns the nanoseconds until more is. */
    long advance() {
        long now = clock.micros();
        if (flight != null && flight.wasRefused()) {
            flight = null;
            doWithoutRecorder("The JVM would not start JFR, which needs a temporary folder that it can write to");
        }
        if (now >= nextTickMicros) {
            nextTickMicros = now + TICK_MICROS;
            tick(now);
        }
        long idleNanos = (nextTickMicros - now) * 1000;
        if (walks == null) {
            return idleNanos;
        }
        try {
            return Math.min(idleNanos, walks.advance(clock));
        } catch (Walker.OutOfRoom e) {
            fallBackToWatching(e.getMessage());
            return 0;
        }
    }

    /** Any thread may call this. */
    void failed(Throwable cause) {
        failure = cause;
    }

    void finish() {
        sampling.unhook();
        Throwable cause = failure;
        if (cause != null) {
            outbox.sink()
                    .event(new Notice(
                            Notice.Kind.PARTIAL,
                            "The agent switched itself off after a "
                                    + cause.getClass().getName() + "; the JVM's standard error has the cause."));
        } else {
            nextHeartbeatMicros = 0;
            tick(clock.micros());
        }
        outbox.sink().event(new RunEnded());
        outbox.flush();
    }

    /** Gives back threads and memory. */
    void close() {
        stopWalking();
        sampling.close();
        if (flight != null) {
            flight.close();
        }
    }

    private void tick(long now) {
        if (outbox.resume()) {
            outbox.sink().event(new Gap("the agent's buffer filled while its frames could not be sent"));
            sampling.startOver();
            introduce();
        } else if (now >= nextBaselineMicros && (walks == null || !walks.isWalking())) {
            introduce();
        }
        outbox.sink().clock(now);
        if (flight != null) {
            flight.drain(sampling::reported, sampling::reportedUntil);
        }
        sampling.drain();
        if (now >= nextHeartbeatMicros) {
            nextHeartbeatMicros = now + HEARTBEAT_MICROS;
            outbox.sink().event(vitals.heartbeat(walks == null ? 0 : walks.offHeapBytes()));
            outbox.flush();
        }
    }

    /** Tells all that a reader needs who has seen nothing before. */
    private void introduce() {
        nextBaselineMicros = clock.micros() + options.baselineInterval().toMillis() * 1000;
        String name = options.name() != null ? options.name() : HostJvm.applicationName();
        outbox.sink()
                .event(new RunStarted(
                        name,
                        RunStarted.Source.AGENT,
                        options.labels(),
                        clock.origin().toEpochMilli()));
        outbox.sink().event(jvm.description());
        notices.forEach(outbox.sink()::event);
        outbox.flush();
        catalog.forgetDefinitions();
        if (walks != null) {
            walks.startOver();
        }
    }

    private void fallBackToWatching(@Nullable String reason) {
        stopWalking();
        sampling.unhook();
        Hooks.remove();
        degrade("The agent fell back to watch mode: " + reason);
        AgentThread.say("falling back to watch mode: " + reason);
    }

    private void doWithoutRecorder(String cause) {
        sampling.countCollections();
        degrade(cause + ". So collections have no phases, ages or causes, and their ids count from the agent's start.");
    }

    private void degrade(String message) {
        var notice = new Notice(Notice.Kind.DEGRADED, message);
        notices.add(notice);
        outbox.sink().event(notice);
    }

    private void stopWalking() {
        if (walks != null) {
            walks.close();
            walks = null;
        }
    }
}
