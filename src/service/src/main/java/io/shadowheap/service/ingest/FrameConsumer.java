package io.shadowheap.service.ingest;

import io.quarkus.logging.Log;
import io.shadowheap.service.history.Run;
import io.shadowheap.service.storage.Row;
import io.shadowheap.service.storage.Sql;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.reactive.messaging.annotations.Blocking;
import io.smallrye.reactive.messaging.kafka.KafkaConsumerRebalanceListener;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/**
 * Reads the topic, notes in PostgreSQL where each run's records lie, and hands them to the runs' feeds. It waits for the
 * database, which pauses its partitions, but never for a run: see {@link RunFeed}.
 */
@Singleton
@Identifier("frame-positions")
public class FrameConsumer implements KafkaConsumerRebalanceListener {
    private final RunWorkers workers;

    FrameConsumer(RunWorkers workers) {
        this.workers = workers;
    }

    @Incoming("frames")
    @Blocking
    void consume(ConsumerRecords<String, byte[]> batch) {
        try {
            Patience.untilDone(
                            "note the position in Kafka",
                            workers::isStopped,
                            () -> Sql.inTransaction(() -> note(batch)))
                    .forEach(workers::offer);
        } catch (CancellationException stopping) {
            Log.debug("The next start will read this batch again");
        }
    }

    @Override
    public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        for (TopicPartition partition : partitions) {
            List<Row> stored = Patience.untilDone(
                    "read the position in Kafka",
                    workers::isStopped,
                    () -> Sql.inTransaction(() -> Sql.query(
                            "select next_offset from ingest.positions where partition = ?", partition.partition())));
            if (stored.isEmpty()) {
                consumer.seekToBeginning(List.of(partition));
            } else {
                consumer.seek(partition, stored.get(0).get("next_offset", Long.class));
            }
            workers.own(partition.partition());
        }
    }

    @Override
    public void onPartitionsRevoked(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        partitions.forEach(partition -> workers.disown(partition.partition()));
    }

    private static Map<Cursor, List<LogRecord>> note(ConsumerRecords<String, byte[]> batch) {
        Map<Cursor, List<LogRecord>> recordsByCursor = new LinkedHashMap<>();
        for (TopicPartition partition : batch.partitions()) {
            List<ConsumerRecord<String, byte[]>> records = batch.records(partition);
            byRun(records)
                    .forEach((runId, own) -> recordsByCursor.put(
                            Cursor.seen(
                                    runId,
                                    partition.partition(),
                                    own.get(0).offset(),
                                    own.get(own.size() - 1).offset()),
                            own));
            Sql.update(
                    """
                    insert into ingest.positions (partition, next_offset) values (?, ?)
                    on conflict (partition) do update set next_offset = excluded.next_offset""", partition.partition(), records.get(records.size() - 1).offset() + 1);
        }
        return recordsByCursor;
    }

    private static Map<UUID, List<LogRecord>> byRun(List<ConsumerRecord<String, byte[]>> records) {
        Map<UUID, List<LogRecord>> recordsByRun = new LinkedHashMap<>();
        for (ConsumerRecord<String, byte[]> record : records) {
            Run.parseId(record.key())
                    .ifPresentOrElse(
                            runId -> recordsByRun
                                    .computeIfAbsent(runId, id -> new ArrayList<>())
                                    .add(LogRecord.of(record)),
                            () -> Log.warnf(
                                    "Skipped offset %d of partition %d: its key is no run id",
                                    record.offset(), record.partition()));
        }
        return recordsByRun;
    }
}
