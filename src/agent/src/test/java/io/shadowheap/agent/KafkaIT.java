package io.shadowheap.agent;

import static org.assertj.core.api.Assertions.assertThat;

import hosted.Holder;
import io.shadowheap.embedded.DataDirectory;
import io.shadowheap.embedded.EmbeddedKafka;
import io.shadowheap.events.Gap;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.frame.FrameHeader;
import io.shadowheap.events.frame.FrameReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaIT {
    @TempDir
    Path directory;

    private final Replay replay = new Replay();
    private long nextSequence;

    @Test
    void outlastsABrokerThatStartsLateAndRestarts() throws Exception {
        int port;
        try (ServerSocket free = loopbackSocket()) {
            port = free.getLocalPort();
        }
        String address = "127.0.0.1:" + port;
        try (var host = Host.start(directory, Holder.class, Host.agent("walk=300ms,kafka=" + address));
                var data = DataDirectory.lock(directory.resolve("broker"));
                var consumer = consumer(address)) {
            assertThat(host.ask("ready")).isEqualTo("done");
            try (var broker = EmbeddedKafka.start(data, port);
                    var admin = Admin.create(Map.of("bootstrap.servers", broker.address()))) {
                admin.createTopics(List.of(new NewTopic(FrameHeader.TOPIC, 1, (short) 1)))
                        .all()
                        .get();
                host.await("all items", () -> read(consumer).liveCount(Holder.Item.class) == Holder.ITEMS);
            }
            assertThat(host.ask("drop a third")).isEqualTo("done");
            try (var broker = EmbeddedKafka.start(data, port)) {
                assertThat(broker.address()).isEqualTo(address);
                host.await("the rest", () -> read(consumer).liveCount(Holder.Item.class) == Holder.ITEMS / 3 * 2);
                assertThat(host.ask("log manager")).isEqualTo("OwnLogManager");
                host.finish();
                for (int tries = 0; tries < 100 && replay.all(RunEnded.class).isEmpty(); tries++) {
                    read(consumer);
                }
            }
        }
        assertThat(replay.events).last().isEqualTo(new RunEnded());
        assertThat(replay.all(Gap.class)).isEmpty();
    }

    @Test
    void securitySettingsReachTheClientAndASilentBrokerHoldsNobodyUp() throws Exception {
        try (ServerSocket silent = loopbackSocket()) {
            Path settings =
                    Files.writeString(directory.resolve("client.properties"), """
                    bootstrap.servers=127.0.0.1:%d
                    security.protocol=SASL_SSL
                    sasl.mechanism=PLAIN
                    sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule \\
                      required username="agent" password="secret";
                    """.formatted(silent.getLocalPort()));
            silent.setSoTimeout(120_000);
            try (var host = Host.start(directory, Holder.class, Host.agent("kafka-config=" + settings));
                    var connection = silent.accept()) {
                int tlsHandshake = 0x16;
                assertThat(connection.getInputStream().read()).isEqualTo(tlsHandshake);
                assertThat(host.ask("ready")).isEqualTo("done");
                host.finish();
                assertThat(host.err()).doesNotContain("is off");
            }
        }
    }

    private Replay read(KafkaConsumer<String, byte[]> consumer) {
        for (var record : consumer.poll(Duration.ofMillis(100))) {
            FrameHeader header = FrameHeader.of(record.value());
            assertThat(record.key()).isEqualTo(header.runId().toString());
            assertThat(header.sequence()).isLessThanOrEqualTo(nextSequence);
            if (header.sequence() == nextSequence) {
                new FrameReader().read(record.value(), replay);
                nextSequence++;
            }
        }
        return replay;
    }

    private static KafkaConsumer<String, byte[]> consumer(String address) {
        var consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", address, "auto.offset.reset", "earliest"),
                new StringDeserializer(),
                new ByteArrayDeserializer());
        consumer.assign(List.of(new TopicPartition(FrameHeader.TOPIC, 0)));
        return consumer;
    }

    private static ServerSocket loopbackSocket() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }
}
