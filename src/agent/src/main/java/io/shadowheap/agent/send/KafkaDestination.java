package io.shadowheap.agent.send;

import io.shadowheap.agent.jvm.AgentThread;
import io.shadowheap.events.frame.FrameHeader;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Sends one frame at a time, which keeps them in order. Readers skip, by its number, a frame that arrives twice. */
public final class KafkaDestination implements Destination {
    /** Frames are compressed already, and the agent's jar has no other codec, nor the client's telemetry. */
    private static final Map<String, String> FIXED = Map.of(
            "client.id", AgentThread.NAME,
            "compression.type", "none",
            "enable.metrics.push", "false",
            "metric.reporters", "");

    private static final Map<String, String> DEFAULTS = Map.of(
            "acks", "all",
            "enable.idempotence", "false",
            "linger.ms", "0",
            "buffer.memory", "2097152",
            "max.block.ms", "10000",
            "request.timeout.ms", "10000",
            "delivery.timeout.ms", "15000");

    private final Properties settings = new Properties();
    private final String key;
    private @Nullable KafkaProducer<String, byte[]> producer;

    public KafkaDestination(Properties userSettings, UUID runId) {
        settings.putAll(DEFAULTS);
        settings.putAll(userSettings);
        settings.putAll(FIXED);
        key = runId.toString();
    }

    @Override
    public void send(byte[] frame) throws IOException, InterruptedException {
        try {
            producer().send(new ProducerRecord<>(FrameHeader.TOPIC, key, frame)).get();
        } catch (ExecutionException e) {
            throw unreachable(String.valueOf(e.getCause()));
        }
    }

    @Override
    public void close() {
        if (producer != null) {
            producer.close(Duration.ofMillis(200));
        }
    }

    private KafkaProducer<String, byte[]> producer() throws IOException {
        if (producer == null) {
            KafkaWithoutJmx.load();
            try {
                producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer());
            } catch (KafkaException e) {
                // The broker's name may enter the DNS later, as in a cluster that is still starting.
                if (AgentThread.describe(e).contains("No resolvable bootstrap urls")) {
                    throw unreachable("its name does not resolve");
                }
                throw e;
            }
        }
        return producer;
    }

    private IOException unreachable(String cause) {
        return new IOException(
                "cannot send to Kafka at " + settings.getProperty("bootstrap.servers") + " (" + cause + ")");
    }
}
