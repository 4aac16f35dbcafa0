package io.shadowheap.jfr;

import io.shadowheap.events.EventSink;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.JvmRegion;
import io.shadowheap.events.Notice;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import jdk.jfr.consumer.RecordedEvent;

/**
 * Maps JFR's events to ours. Use it from one thread at a time. It keeps no {@link RecordedEvent}, so a stream may reuse
 * them, and it never sets the sink's clock.
 *
 * <p>Most events go straight to the sink. Collections, which JFR tells in many pieces, wait for {@link
 * #takeCollections}, so that the caller can order them with its other events.
 */
public final class JfrMapping {
    /** What a live stream enables, with no threshold and no stack traces, to get whole collections. */
    public static final List<String> COLLECTION_EVENTS =
            CollectionDraft.EVENTS.stream().map(name -> "jdk." + name).toList();

    /** The one of those that is so frequent that it needs a threshold. */
    public static final String WORKER_PHASE_EVENT = "jdk.GCPhaseParallel";

    /** What a live stream enables, with stack traces and a throttle, to get allocations. */
    public static final String ALLOCATION_EVENT = "jdk.ObjectAllocationSample";

    private static final List<String> NAMESPACES = List.of("jdk.", "com.oracle.jdk.");

    private final Map<String, Consumer<RecordedEvent>> handlers = new HashMap<>();
    private final EventSink sink;
    private final Instant origin;
    private final CollectionAssembler collections = new CollectionAssembler();
    private final JvmFacts facts = new JvmFacts();
    private final Allocations allocations;
    private boolean lossNoticed;

    /** @param origin the time at which the stream's clock reads zero */
    public JfrMapping(EventSink sink, Definitions definitions, Instant origin) {
        this.sink = sink;
        this.origin = origin;
        for (String name : CollectionDraft.EVENTS) {
            on(name, event -> collections.add(name, event, micros(event.getStartTime())));
        }

        allocations = new Allocations(sink, definitions);
        on("ObjectAllocationSample", allocations::sample);
        on("ObjectAllocationInNewTLAB", event -> allocations.refill(event, "tlabSize"));
        on("ObjectAllocationOutsideTLAB", event -> allocations.refill(event, "allocationSize"));
        on("OldObjectSample", event -> allocations.oldObject(event, micros(event.getInstant("allocationTime"))));

        on("G1HeapRegionInformation", event -> region(event, "type"));
        on("ShenandoahHeapRegionInformation", event -> region(event, "state"));
        on("DataLoss", event -> dataLost());

        on("JVMInformation", this::jvmInformation);
        on("GCConfiguration", event -> facts.collector(Fields.text(event, "oldCollector")));
        on("GCHeapConfiguration", event -> facts.flag("MaxHeapSize", event.getLong("maxSize")));
        for (String name : List.of("UnsignedLongFlag", "UnsignedIntFlag")) {
            on(name, event -> facts.flag(Fields.text(event, "name"), event.getLong("value")));
        }

        var process = new ProcessMemory(sink);
        for (String name : ProcessMemory.EVENTS) {
            on(name, event -> process.add(name, event));
        }
    }

    /** The full names of all the events that {@link #accept} does not ignore. */
    public Set<String> eventNames() {
        return Set.copyOf(handlers.keySet());
    }

    /** Tells how many events of each name are to come, so that allocations are taken from the richer source. */
    public void expect(Map<String, Long> countByName) {
        ToLongFunction<String> count = name -> NAMESPACES.stream()
                .mapToLong(namespace -> countByName.getOrDefault(namespace + name, 0L))
                .sum();
        allocations.useRefills(
                count.applyAsLong("ObjectAllocationInNewTLAB") + count.applyAsLong("ObjectAllocationOutsideTLAB")
                        > count.applyAsLong("ObjectAllocationSample"));
    }

    public void accept(RecordedEvent event) {
        Consumer<RecordedEvent> handler = handlers.get(event.getEventType().getName());
        if (handler != null) {
            handler.accept(event);
        }
    }

    /**
     * The collections that are whole, in the order of their ends; call it whenever the stream flushes. A collection that
     * has ended but lacks a piece is held back once. Any news of the JVM's description goes to the sink first.
     */
    public List<JvmCollection> takeCollections() {
        JvmDescribed described = facts.takeChange();
        if (described != null) {
            sink.event(described);
        }
        return collections.take();
    }

    /** A time on the stream's clock; zero for one before the origin. */
    public long micros(Instant time) {
        Duration since = Duration.between(origin, time);
        return since.isNegative() ? 0 : since.getSeconds() * 1_000_000 + since.toNanosPart() / 1000;
    }

    private void on(String name, Consumer<RecordedEvent> handler) {
        NAMESPACES.forEach(namespace -> handlers.put(namespace + name, handler));
    }

    private void region(RecordedEvent event, String typeField) {
        sink.event(new JvmRegion(
                event.getInt("index"), event.getLong("start"), Fields.text(event, typeField), event.getLong("used")));
    }

    private void jvmInformation(RecordedEvent event) {
        // HotSpot writes "OpenJDK 64-Bit Server VM (17.0.15+6) for linux-amd64 ...", async-profiler the number alone.
        String version = Fields.text(event, "jvmVersion");
        facts.version(version.substring(version.indexOf('(') + 1));
        List<String> arguments = List.of(Fields.text(event, "jvmArguments").split(" "));
        facts.arguments(arguments);
        for (String argument : arguments) {
            if (argument.startsWith("-XX:+Use") && argument.endsWith("GC")) {
                facts.collector(argument.substring("-XX:+Use".length()));
            }
        }
    }

    private void dataLost() {
        if (!lossNoticed) {
            lossNoticed = true;
            sink.event(new Notice(
                    Notice.Kind.PARTIAL, "The flight recorder dropped events, because its buffers were full."));
        }
    }
}
