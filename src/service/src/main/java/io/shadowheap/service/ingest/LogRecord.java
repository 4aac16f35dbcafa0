package io.shadowheap.service.ingest;

import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A record of the topic. It ought to hold a frame. */
record LogRecord(long offset, byte[] value) {
    static LogRecord of(ConsumerRecord<String, byte[]> record) {
        return new LogRecord(record.offset(), Objects.requireNonNullElse(record.value(), new byte[0]));
    }
}
