package io.shadowheap.service.ingest;

import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * A record of the topic. It ought to hold a frame.
 *
 * @param epochMillis when the broker took it
 */
record LogRecord(long offset, long epochMillis, @Nullable String key, byte[] value) {
    static LogRecord of(ConsumerRecord<String, byte[]> record) {
        return new LogRecord(
                record.offset(),
                record.timestamp(),
                record.key(),
                Objects.requireNonNullElse(record.value(), new byte[0]));
    }
}
