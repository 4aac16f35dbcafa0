package io.shadowheap.service.ingest;

import io.quarkus.scheduler.Scheduled;
import io.shadowheap.events.frame.FrameHeader;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** How far the consumer is behind in this instance's partitions. Asking also tells whether Kafka answers. */
@Singleton
public class Backlog {
    private static final int TIMEOUT_MILLIS = 5000;

    private record Position(Lease lease, long nextOffset) {}

    /** The partition had reached this offset by this time. */
    private record Sighting(long endOffset, long epochMillis) {}

    private final RunWorkers workers;
    private final Admin admin;
    private final Map<Integer, Position> positionByPartition = new ConcurrentHashMap<>();
    private final Map<Integer, Sighting> oldestUnreadByPartition = new HashMap<>();
    private volatile boolean reachable = true;
    private volatile long records;
    private volatile long waitedMillis;

    Backlog(RunWorkers workers, @Identifier(FrameTopic.CLIENT_SETTINGS) Map<String, Object> kafka) {
        this.workers = workers;
        Map<String, Object> settings = new HashMap<>(kafka);
        settings.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        settings.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        admin = Admin.create(settings);
    }

    public boolean isKafkaReachable() {
        return reachable;
    }

    /** Records that the consumer has yet to read. */
    public long records() {
        return records;
    }

    /** How long the oldest record has waited whose results are not stored, be it for the consumer or for its run. */
    public Duration lag() {
        return Duration.ofMillis(Math.max(waitedMillis, workers.lagMillis()));
    }

    /** Whether a lack of frames is the agents' doing, rather than ours or Kafka's. */
    boolean isListening() {
        return reachable && waitedMillis < TIMEOUT_MILLIS;
    }

    void consumed(Lease lease, LogRecord last) {
        positionByPartition.put(lease.partition(), new Position(lease, last.offset() + 1));
    }

    @Scheduled(
            every = "2s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void measure() throws InterruptedException {
        List<Lease> leases = workers.leases();
        // An instance without partitions still wants to know whether Kafka is there.
        Map<TopicPartition, OffsetSpec> asked = new HashMap<>(Map.of(topicPartition(0), OffsetSpec.latest()));
        leases.forEach(lease -> asked.put(topicPartition(lease.partition()), OffsetSpec.latest()));
        try {
            var ends = admin.listOffsets(asked);
            ends.all().get();
            long unread = 0;
            long waited = 0;
            for (Lease lease : leases) {
                long endOffset = ends.partitionResult(topicPartition(lease.partition()))
                        .get()
                        .offset();
                unread += Math.max(0, endOffset - nextOffset(lease));
                waited = Math.max(waited, waitedMillis(lease, endOffset));
            }
            records = unread;
            waitedMillis = waited;
            reachable = true;
        } catch (ExecutionException e) {
            reachable = false;
        }
    }

    private long waitedMillis(Lease lease, long endOffset) {
        long now = System.currentTimeMillis();
        Sighting oldest = oldestUnreadByPartition.get(lease.partition());
        if (oldest == null || oldest.endOffset <= nextOffset(lease) || oldest.endOffset > endOffset) {
            oldestUnreadByPartition.put(lease.partition(), new Sighting(endOffset, now));
            return 0;
        }
        return now - oldest.epochMillis;
    }

    private long nextOffset(Lease lease) {
        Position position = positionByPartition.get(lease.partition());
        return position != null && position.lease.equals(lease) ? position.nextOffset : lease.startOffset();
    }

    @PreDestroy
    void close() {
        admin.close(Duration.ZERO);
    }

    private static TopicPartition topicPartition(int partition) {
        return new TopicPartition(FrameHeader.TOPIC, partition);
    }
}
