package io.shadowheap.cli;

import io.shadowheap.events.Event;
import io.shadowheap.events.IgnoringSink;
import io.shadowheap.events.RunStarted;
import io.shadowheap.events.frame.CorruptFrameException;
import io.shadowheap.events.frame.FrameHeader;
import io.shadowheap.events.frame.FrameReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jspecify.annotations.Nullable;

/** Reads the frames that Kafka holds now, in no consumer group, so that it disturbs no service and needs none. */
final class FrameTopic implements AutoCloseable {
    private static final String SERVERS = "bootstrap.servers";
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Properties settings = new Properties();
    private final KafkaConsumer<String, byte[]> consumer;

    FrameTopic(@Nullable String servers, @Nullable Path configFile) throws IOException {
        settings.put(SERVERS, "localhost:9092");
        if (configFile != null) {
            settings.load(new StringReader(Files.readString(configFile).replace("\uFEFF", "")));
        }
        if (servers != null) {
            settings.put(SERVERS, servers);
        }
        settings.remove("group.id");
        settings.put("allow.auto.create.topics", "false");
        // At each partition's end, the fetch ahead would wait half a second for frames that we do not want.
        settings.put("fetch.max.wait.ms", "0");
        consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer());
    }

    /** The id of the run that has this id, or else of the latest with this name. */
    String findRun(String idOrName) {
        if (FrameHeader.parseRunId(idOrName).isPresent()) {
            return idOrName;
        }
        Map<String, Long> startedAt = new HashMap<>();
        var reader = new FrameReader();
        scan(record -> {
            try {
                reader.read(record.value(), new IgnoringSink() {
                    @Override
                    public void event(Event event) {
                        if (event instanceof RunStarted run && run.name().equals(idOrName)) {
                            startedAt.putIfAbsent(record.key(), record.timestamp());
                        }
                    }
                });
            } catch (CorruptFrameException ignored) {
                // It may be another run's. If it is this one's, reading that run will say so.
            }
        });
        return startedAt.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .orElseThrow(() -> noSuchRun(idOrName))
                .getKey();
    }

    /** Gives each of the run's frames once, in order. */
    void read(String runId, Consumer<byte[]> frames) {
        long[] lastSequence = {-1};
        scan(record -> {
            long sequence = runId.equalsIgnoreCase(record.key())
                    ? FrameHeader.of(record.value()).sequence()
                    : -1;
            if (sequence > lastSequence[0]) {
                lastSequence[0] = sequence;
                frames.accept(record.value());
            }
        });
        if (lastSequence[0] < 0) {
            throw noSuchRun(runId);
        }
    }

    @Override
    public void close() {
        consumer.close();
    }

    private void scan(Consumer<ConsumerRecord<String, byte[]>> records) {
        try {
            List<TopicPartition> partitions = consumer.partitionsFor(FrameHeader.TOPIC, PATIENCE).stream()
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList();
            consumer.endOffsets(partitions, PATIENCE).forEach((partition, end) -> scan(partition, end, records));
        } catch (TimeoutException e) {
            throw CommandFailure.failed("Kafka does not answer at " + settings.get(SERVERS) + "; name it with --kafka");
        }
    }

    private void scan(TopicPartition partition, long end, Consumer<ConsumerRecord<String, byte[]>> records) {
        consumer.assign(List.of(partition));
        consumer.seekToBeginning(List.of(partition));
        while (consumer.position(partition, PATIENCE) < end) {
            var batch = consumer.poll(PATIENCE);
            if (batch.isEmpty() && consumer.position(partition, PATIENCE) < end) {
                throw new TimeoutException();
            }
            batch.forEach(record -> {
                if (record.value() != null) {
                    records.accept(record);
                }
            });
        }
    }

    private CommandFailure noSuchRun(String run) {
        return CommandFailure.badInput("no file and no run in Kafka at " + settings.get(SERVERS) + " is called " + run);
    }
}
