package io.shadowheap.agent.jvm;

import io.shadowheap.events.EventSink;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.jfr.Definitions;
import io.shadowheap.jfr.JfrMapping;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingStream;
import org.jspecify.annotations.Nullable;

/** Reads the JVM's collections and allocation samples from JFR on a thread of its own, for the session's to map. */
public final class FlightStream {
    private static final String AGENT_PACKAGE = "io.shadowheap.agent.";
    private static final Object FLUSH = new Object();

    private final BlockingQueue<Object> arrivals = new LinkedBlockingQueue<>(8192);
    private final Set<Long> olderThreadIds = new HashSet<>();
    private final JfrMapping mapping;
    private final Thread thread;
    private volatile @Nullable RecordingStream stream;
    private volatile boolean closed;
    private volatile boolean refused;
    private long latestEventMicros;
    private long flushedMicros;

    public FlightStream(StreamClock clock, EventSink sink, Definitions definitions, Consumer<Throwable> onFailure) {
        mapping = new JfrMapping(sink, definitions, clock.origin());
        thread = new AgentThread("recorder", this::record, onFailure);
    }

    @SuppressWarnings("deprecation") // threadId() needs JDK 19
    public void start() {
        for (Thread older : AgentThread.all()) {
            olderThreadIds.add(older.getId());
        }
        thread.start();
    }

    /** Whether JFR would not start, as when it cannot write to the temporary folder. */
    public boolean wasRefused() {
        return refused;
    }

    /**
     * Maps what has arrived.
     *
     * @param reportedUntil is told a time before which no further collection can have ended
     */
    public void drain(Consumer<JvmCollection> collections, LongConsumer reportedUntil) {
        for (int left = arrivals.size(); left > 0; left--) {
            if (arrivals.poll() instanceof RecordedEvent event) {
                latestEventMicros = Math.max(latestEventMicros, mapping.micros(event.getEndTime()));
                if (!isForeignAllocation(event)) {
                    mapping.accept(event);
                }
            } else {
                mapping.takeCollections().forEach(collections);
                // A collection's pieces may lie in two flushes.
                reportedUntil.accept(flushedMicros);
                flushedMicros = latestEventMicros;
            }
        }
    }

    public void close() {
        closed = true;
        RecordingStream open = stream;
        if (open != null) {
            open.close();
        }
        AgentThread.await(thread, Duration.ofSeconds(5));
    }

    /** The agent's own, or a thread's first, which weighs all that it allocated before we came. */
    private boolean isForeignAllocation(RecordedEvent event) {
        if (!event.getEventType().getName().equals(JfrMapping.ALLOCATION_EVENT)) {
            return false;
        }
        RecordedThread by = event.getThread();
        return by != null
                && (olderThreadIds.remove(by.getJavaThreadId())
                        || String.valueOf(by.getJavaName()).contains(AgentThread.NAME)
                        || passesThroughAgent(event.getStackTrace()));
    }

    /** Hooks and the class transformer run on the application's threads. */
    private static boolean passesThroughAgent(@Nullable RecordedStackTrace trace) {
        return trace != null
                && trace.getFrames().stream()
                        .map(RecordedFrame::getMethod)
                        .anyMatch(method -> method != null
                                && method.getType() != null
                                && method.getType().getName().startsWith(AGENT_PACKAGE));
    }

    private void record() {
        try (var recording = new RecordingStream()) {
            stream = recording;
            recording.setMaxAge(Duration.ofSeconds(30));
            recording.setMaxSize(32 << 20);
            recording.setOrdered(false);
            recording.setReuse(false);
            for (String name : JfrMapping.COLLECTION_EVENTS) {
                recording.enable(name).withoutThreshold().withoutStackTrace();
                recording.onEvent(name, this::arrived);
            }
            // G1 reports some of its workers' phases for each region, and so by the thousand.
            recording
                    .enable(JfrMapping.WORKER_PHASE_EVENT)
                    .withThreshold(Duration.ofNanos(20_000))
                    .withoutStackTrace();
            recording.enable(JfrMapping.ALLOCATION_EVENT).withStackTrace().with("throttle", "50/s");
            recording.onEvent(JfrMapping.ALLOCATION_EVENT, this::arrived);
            recording.onFlush(() -> arrived(FLUSH));
            if (!closed) {
                recording.start();
            }
        } catch (IllegalStateException | UncheckedIOException | InternalError e) {
            refused = true;
        }
    }

    private void arrived(Object arrival) {
        try {
            while (!closed && !arrivals.offer(arrival, 1, TimeUnit.SECONDS)) {
                Thread.onSpinWait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
