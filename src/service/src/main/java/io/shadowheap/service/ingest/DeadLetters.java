package io.shadowheap.service.ingest;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.logging.Log;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Copies bad records to a topic of their own, with the cause. Ingest does not wait for their delivery. */
@Singleton
class DeadLetters {
    static final String TOPIC = "shadowheap-dead-letters";

    /** These leave room for the headers within Kafka's megabyte. */
    private static final int MAX_VALUE_BYTES = 1_000_000;

    private static final int MAX_TEXT_CHARACTERS = 1000;

    private final KafkaProducer<String, byte[]> producer;
    private final Counter count;

    DeadLetters(@Identifier(FrameTopic.CLIENT_SETTINGS) Map<String, Object> kafka, MeterRegistry metrics) {
        Map<String, Object> settings = new HashMap<>(kafka);
        settings.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 5000);
        producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer());
        count = Counter.builder("shadowheap.dead.letters")
                .description("Bad records")
                .register(metrics);
    }

    void send(int partition, LogRecord record, String cause) {
        count.increment();
        String key = record.key();
        var letter = new ProducerRecord<>(
                TOPIC,
                key == null ? null : cut(key),
                Arrays.copyOf(record.value(), Math.min(record.value().length, MAX_VALUE_BYTES)));
        Map.of("cause", cause, "partition", partition, "offset", record.offset())
                .forEach((name, value) ->
                        letter.headers().add(name, cut(value.toString()).getBytes(StandardCharsets.UTF_8)));
        producer.send(letter, (sent, error) -> {
            if (error != null) {
                Log.warnf("Cannot copy offset %d of partition %d to %s: %s", record.offset(), partition, TOPIC, error);
            }
        });
    }

    @PreDestroy
    void close() {
        producer.close(Duration.ofSeconds(2));
    }

    private static String cut(String text) {
        return text.substring(0, Math.min(text.length(), MAX_TEXT_CHARACTERS));
    }
}
