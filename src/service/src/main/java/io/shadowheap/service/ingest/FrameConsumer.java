package io.shadowheap.service.ingest;

import io.quarkus.logging.Log;
import io.shadowheap.events.frame.FrameHeader;
import io.shadowheap.service.storage.Sql;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/**
 * Reads the topic, notes in PostgreSQL where each run's records lie, and hands them to the runs' feeds. It waits for the
 * database, which pauses its partitions, but never for a run: see {@link RunFeed}.
 */
@Singleton
public class FrameConsumer {
    static final String CHANNEL = "frames";

    /** One partition's share of a batch. */
    private record Share(Lease lease, List<LogRecord> records) {}

    /** @param rewound whether the log has begun anew, as it does on a fresh broker */
    private record Noted(Share share, boolean rewound, Map<Cursor, List<LogRecord>> recordsByCursor) {}

    private final RunWorkers workers;
    private final DeadLetters deadLetters;
    private final Backlog backlog;

    FrameConsumer(RunWorkers workers, DeadLetters deadLetters, Backlog backlog) {
        this.workers = workers;
        this.deadLetters = deadLetters;
        this.backlog = backlog;
    }

    @Incoming(CHANNEL)
    @Blocking
    void consume(ConsumerRecords<String, byte[]> batch) {
        List<Share> shares = new ArrayList<>();
        for (TopicPartition partition : batch.partitions()) {
            List<ConsumerRecord<String, byte[]>> records = batch.records(partition);
            Lease lease = workers.lease(partition.partition());
            if (lease != null && !records.isEmpty() && PollStamp.belongTo(lease, records)) {
                shares.add(new Share(lease, records.stream().map(LogRecord::of).toList()));
            }
        }
        try {
            Patience.untilDone(
                            "note the position in Kafka",
                            workers::isStopped,
                            () -> Sql.inTransaction(() -> note(shares)))
                    .forEach(this::handOn);
        } catch (CancellationException stopping) {
            Log.debug("The next start will read this batch again");
        }
    }

    private void handOn(Noted noted) {
        Lease lease = noted.share.lease;
        List<LogRecord> records = noted.share.records;
        if (noted.rewound) {
            Log.warnf("Partition %d has begun anew; its runs go on from their checkpoints", lease.partition());
            workers.restart(lease.partition());
        }
        noted.recordsByCursor.forEach((cursor, own) -> workers.offer(lease, cursor, own));
        records.stream()
                .filter(record -> FrameHeader.parseRunId(record.key()).isEmpty())
                .forEach(record -> deadLetters.send(lease.partition(), record, "the record's key is no run id"));
        backlog.consumed(lease, records.get(records.size() - 1));
    }

    private static List<Noted> note(List<Share> shares) {
        return shares.stream()
                .filter(share -> share.lease.hold())
                .map(FrameConsumer::note)
                .toList();
    }

    private static Noted note(Share share) {
        int partition = share.lease.partition();
        List<LogRecord> records = share.records;
        long nextOffset = records.get(records.size() - 1).offset() + 1;
        long former = share.lease.advance(nextOffset);
        // The same position means a second try at a commit whose answer was lost.
        boolean rewound = records.get(0).offset() < former && former != nextOffset;
        if (rewound) {
            Cursor.rewind(partition);
            Checkpoints.rewind(partition);
        }
        Map<Cursor, List<LogRecord>> recordsByCursor = new LinkedHashMap<>();
        byRun(records)
                .forEach((runId, own) -> recordsByCursor.put(
                        Cursor.seen(
                                runId,
                                partition,
                                own.get(0).offset(),
                                own.get(own.size() - 1).offset()),
                        own));
        return new Noted(share, rewound, recordsByCursor);
    }

    private static Map<UUID, List<LogRecord>> byRun(List<LogRecord> records) {
        Map<UUID, List<LogRecord>> recordsByRun = new LinkedHashMap<>();
        for (LogRecord record : records) {
            FrameHeader.parseRunId(record.key())
                    .ifPresent(runId -> recordsByRun
                            .computeIfAbsent(runId, id -> new ArrayList<>())
                            .add(record));
        }
        return recordsByRun;
    }
}
