package io.shadowheap.service.ingest;

import io.quarkus.runtime.StartupEvent;
import io.shadowheap.events.frame.FrameHeader;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.interceptor.Interceptor;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;

/** Makes the topic, unless it is there, before the channels open. */
class FrameTopic {
    /** The {@code kafka.*} settings, for the clients that we make ourselves. */
    static final String CLIENT_SETTINGS = "default-kafka-broker";

    private static final int PARTITIONS = 8;
    private static final int TIMEOUT_MILLIS = 15_000;
    private static final Map<String, String> RETENTION = Map.of(
            TopicConfig.RETENTION_MS_CONFIG, Long.toString(Duration.ofDays(7).toMillis()),
            TopicConfig.RETENTION_BYTES_CONFIG, Long.toString(1L << 30),
            TopicConfig.SEGMENT_BYTES_CONFIG, Long.toString(128L << 20));

    void create(
            @Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) StartupEvent start,
            @Identifier(CLIENT_SETTINGS) Map<String, Object> kafka)
            throws InterruptedException {
        Map<String, Object> settings = new HashMap<>(kafka);
        settings.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        settings.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        try (Admin admin = Admin.create(settings)) {
            if (!admin.listTopics().names().get().contains(FrameHeader.TOPIC)) {
                var topic = new NewTopic(FrameHeader.TOPIC, Optional.of(PARTITIONS), Optional.empty());
                admin.createTopics(List.of(topic.configs(RETENTION))).all().get();
            }
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw new IllegalStateException("cannot find or make the topic " + FrameHeader.TOPIC + " in Kafka at "
                        + kafka.get(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG) + ": " + e.getMessage());
            }
        }
    }
}
