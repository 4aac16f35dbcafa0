package io.shadowheap.jfr;

import io.shadowheap.events.EventSink;
import io.shadowheap.events.Heartbeat;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** Turns a recording's periodic figures into heartbeats, one at each count of the threads. */
final class ProcessMemory {
    static final List<String> EVENTS = List.of(
            "GCHeapMemoryUsage",
            "ResidentSetSize",
            "ContainerMemoryUsage",
            "ContainerConfiguration",
            "MetaspaceSummary",
            "DirectBufferStatistics",
            "JavaThreadStatistics");

    private final EventSink sink;
    private @Nullable Long heapUsedBytes;
    private @Nullable Long heapCommittedBytes;
    private @Nullable Long residentBytes;
    private @Nullable Long containerUsedBytes;
    private @Nullable Long containerLimitBytes;
    private @Nullable Long metaspaceBytes;
    private @Nullable Long directBufferBytes;
    private @Nullable Long directBufferLimitBytes;

    ProcessMemory(EventSink sink) {
        this.sink = sink;
    }

    void add(String eventName, RecordedEvent event) {
        switch (eventName) {
            case "GCHeapMemoryUsage" -> {
                heapUsedBytes = known(event, "used");
                heapCommittedBytes = known(event, "committed");
            }
            case "ResidentSetSize" -> residentBytes = known(event, "size");
            case "ContainerMemoryUsage" -> containerUsedBytes = known(event, "memoryUsage");
            case "ContainerConfiguration" -> containerLimitBytes = known(event, "memoryLimit");
            case "MetaspaceSummary" -> metaspaceBytes = known(event, "metaspace.used");
            case "DirectBufferStatistics" -> {
                directBufferBytes = known(event, "memoryUsed");
                directBufferLimitBytes = known(event, "maxCapacity");
            }
            default ->
                sink.event(new Heartbeat(
                        heapUsedBytes,
                        heapCommittedBytes,
                        null,
                        residentBytes,
                        containerUsedBytes,
                        containerLimitBytes,
                        metaspaceBytes,
                        null,
                        directBufferBytes,
                        directBufferLimitBytes,
                        (int) event.getLong("activeCount"),
                        null,
                        null));
        }
    }

    private static @Nullable Long known(RecordedEvent event, String field) {
        long bytes = event.getLong(field);
        return bytes < 0 ? null : bytes;
    }
}
