package io.shadowheap.service.ingest;

import io.shadowheap.events.frame.FrameHeader;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Reads stretches of the log again, for the runs that are behind the consumer. They take turns, a fetch at a time. */
@Singleton
class LogReader {
    private static final Duration TIMEOUT = Duration.ofSeconds(2);

    /** @param nextOffset where to go on */
    record Stretch(List<LogRecord> records, long nextOffset) {}

    private final Lock turn = new ReentrantLock(true);
    private final KafkaConsumer<String, byte[]> consumer;

    LogReader(@Identifier(FrameTopic.CLIENT_SETTINGS) Map<String, Object> kafka) {
        Map<String, Object> settings = new HashMap<>(kafka);
        settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
        settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        settings.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, RunFeed.MAX_QUEUED_BYTES / 2);
        settings.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, Integer.MAX_VALUE);
        // A fetch left waiting at the end of one partition would hold up the next run's.
        settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
        consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer());
    }

    /** One run's records from an offset on, up to at most another. What Kafka no longer holds is passed over. */
    Stretch read(UUID runId, int partitionNumber, long fromOffset, long toOffset) {
        var partition = new TopicPartition(FrameHeader.TOPIC, partitionNumber);
        turn.lock();
        try {
            consumer.assign(List.of(partition));
            consumer.seek(partition, fromOffset);
            ConsumerRecords<String, byte[]> fetched = consumer.poll(TIMEOUT);
            long position = consumer.position(partition, TIMEOUT);
            if (fetched.isEmpty()
                    && consumer.endOffsets(List.of(partition), TIMEOUT).containsValue(position)) {
                return new Stretch(List.of(), toOffset + 1);
            }
            String key = runId.toString();
            List<LogRecord> records = new ArrayList<>();
            for (ConsumerRecord<String, byte[]> record : fetched) {
                if (key.equalsIgnoreCase(record.key())
                        && record.offset() >= fromOffset
                        && record.offset() <= toOffset) {
                    records.add(LogRecord.of(record));
                }
            }
            // A position that went back means that the log is shorter than it was, and the stretch is gone.
            return new Stretch(records, position < fromOffset ? toOffset + 1 : Math.min(position, toOffset + 1));
        } finally {
            turn.unlock();
        }
    }

    @PreDestroy
    void close() {
        turn.lock();
        try {
            consumer.close();
        } finally {
            turn.unlock();
        }
    }
}
