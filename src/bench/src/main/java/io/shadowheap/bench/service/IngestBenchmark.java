package io.shadowheap.bench.service;

import io.shadowheap.bench.Benchmark;
import io.shadowheap.bench.Workbench;
import io.shadowheap.events.IgnoringSink;
import io.shadowheap.events.frame.FrameHeader;
import io.shadowheap.events.frame.FrameReader;
import io.shadowheap.events.frame.FrameWriter;
import io.shadowheap.events.generate.ExactStreamGenerator;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Events per second from Kafka to PostgreSQL, with every cycle running, beside a consumer that decodes the same records
 * and discards their events. The service's time runs from the first frame sent until the run's end is stored.
 */
public final class IngestBenchmark implements Benchmark {
    private static final long EVENTS = 100_000_000;
    private static final List<Integer> CACHE_ENTRIES = List.of(30_000, 1_000_000);
    private static final int ROUNDS = 3;
    private static final long POLL_MILLIS = 50;

    @Override
    public String name() {
        return "ingest";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        try (var service = new PackagedService(bench)) {
            for (int entries : CACHE_ENTRIES) {
                var generator = new ExactStreamGenerator(42, entries);
                List<Double> ours = new ArrayList<>();
                List<Double> peer = new ArrayList<>();
                // Round 0 warms up both sides.
                for (int round = 0; round <= ROUNDS; round++) {
                    var runId = UUID.randomUUID();
                    List<byte[]> frames = new ArrayList<>();
                    var writer = new FrameWriter(runId, frames::add);
                    long events = generator.emit("bench", round == 0 ? EVENTS / 4 : EVENTS, writer);
                    writer.flush();

                    long startNanos = System.nanoTime();
                    RecordMetadata first = send(service, runId, frames);
                    awaitEnd(service, runId);
                    ours.add(millionsPerSecond(events, startNanos));
                    peer.add(discard(service, first, events));
                }
                bench.higherIsBetter(
                        String.format(
                                Locale.ROOT, "Kafka to PostgreSQL, %,d live; discarding", generator.liveObjects()),
                        Workbench.median(ours.subList(1, ours.size())),
                        Workbench.median(peer.subList(1, peer.size())),
                        "M/s");
            }
        }
    }

    /** Returns where the first frame went. */
    static RecordMetadata send(PackagedService service, UUID runId, List<byte[]> frames) throws Exception {
        Map<String, Object> settings = Map.of("bootstrap.servers", service.kafka());
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer())) {
            return frames.stream()
                    .map(frame -> producer.send(new ProducerRecord<>(FrameHeader.TOPIC, runId.toString(), frame)))
                    .toList()
                    .get(0)
                    .get();
        }
    }

    static void awaitEnd(PackagedService service, UUID runId) throws IOException, InterruptedException {
        for (String run = ""; !run.contains("\"state\":\"ended\""); run = service.get("runs/" + runId)) {
            if (run.contains("\"error\"")) {
                throw new IOException("the run failed: " + run);
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    private static double discard(PackagedService service, RecordMetadata first, long events) {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers", service.kafka(), "max.poll.records", 128, "max.partition.fetch.bytes", 4 << 20);
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer())) {
            var partition = new TopicPartition(first.topic(), first.partition());
            var reader = new FrameReader();
            var sink = new IgnoringSink();
            long startNanos = System.nanoTime();
            consumer.assign(List.of(partition));
            consumer.seek(partition, first.offset());
            for (long seen = 0; seen < events; ) {
                for (ConsumerRecord<String, byte[]> record : consumer.poll(Duration.ofSeconds(1))) {
                    seen += reader.read(record.value(), sink).events();
                }
            }
            return millionsPerSecond(events, startNanos);
        }
    }

    private static double millionsPerSecond(long events, long startNanos) {
        return events * 1e3 / (System.nanoTime() - startNanos);
    }
}
