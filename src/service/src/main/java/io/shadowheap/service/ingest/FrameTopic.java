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
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;

/** Makes the topics, unless they are there, before the channels open. */
class FrameTopic {
    /** The {@code kafka.*} settings, for the clients that we make ourselves. */
    static final String CLIENT_SETTINGS = "default-kafka-broker";

    private static final int PARTITIONS = 8;
    private static final int TIMEOUT_MILLIS = 15_000;
    private static final List<NewTopic> TOPICS =
            List.of(topic(FrameHeader.TOPIC, PARTITIONS, 1L << 30), topic(DeadLetters.TOPIC, 1, 128L << 20));

    void create(
            @Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) StartupEvent start,
            @Identifier(CLIENT_SETTINGS) Map<String, Object> kafka)
            throws InterruptedException {
        Map<String, Object> settings = new HashMap<>(kafka);
        settings.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        settings.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        try (Admin admin = Admin.create(settings)) {
            Set<String> present = admin.listTopics().names().get();
            admin.createTopics(TOPICS.stream()
                            .filter(topic -> !present.contains(topic.name()))
                            .toList())
                    .all()
                    .get();
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw new IllegalStateException("cannot find or make the topics " + FrameHeader.TOPIC + " and "
                        + DeadLetters.TOPIC + " in Kafka at " + kafka.get(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG)
                        + ": " + e.getMessage());
            }
        }
    }

    /** By the broker's clock, so that an agent with a wrong one upsets neither retention nor the measure of lag. */
    private static NewTopic topic(String name, int partitions, long bytesPerPartition) {
        return new NewTopic(name, Optional.of(partitions), Optional.empty())
                .configs(Map.of(
                        TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime",
                        TopicConfig.RETENTION_MS_CONFIG,
                                Long.toString(Duration.ofDays(7).toMillis()),
                        TopicConfig.RETENTION_BYTES_CONFIG, Long.toString(bytesPerPartition),
                        TopicConfig.SEGMENT_BYTES_CONFIG, Long.toString(bytesPerPartition / 8)));
    }
}
