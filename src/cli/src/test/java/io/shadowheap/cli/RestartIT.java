package io.shadowheap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.events.frame.FrameHeader;
import io.shadowheap.events.frame.FrameWriter;
import io.shadowheap.events.generate.ExactStreamGenerator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestartIT {
    private static final ExactStreamGenerator GENERATOR = new ExactStreamGenerator(11, 30_000);
    private static final long EVENTS = 6_000_000;

    private final UUID runId = UUID.randomUUID();

    @Test
    void aRunOutlivesAStopAndAKillWithTheHistoryOfAnUndisturbedOne(@TempDir Path directory) throws Exception {
        List<byte[]> frames = new ArrayList<>();
        var writer = new FrameWriter(runId, frames::add);
        GENERATOR.emit("survivor", EVENTS, writer);
        writer.flush();
        int third = frames.size() / 3;

        try (var service = new Service("serve", directory)) {
            send(service, frames.subList(0, third));
            awaitRun(service, "cycles > 0");
        }
        assertThat(directory.resolve("data/postgres/data/postmaster.pid"))
                .as("PostgreSQL has stopped")
                .doesNotExist();

        Service killed = new Service("serve", directory);
        try {
            send(killed, frames.subList(third, frames.size() - 1));
            awaitRun(killed, "frames > " + third);
        } finally {
            killed.kill();
        }

        // The demo is a service too, so this start also shows that it prints its shop's cycles.
        try (var service = new Service("demo", directory)) {
            send(service, frames.subList(frames.size() - 1, frames.size()));
            awaitRun(service, "state == 'ended'");

            assertThat(service.sql("""
                    select concat_ws(' ', cycle_no, kind, end_micros, bytes, cycles.live_bytes) as line
                    from cycles where run_id = '%s' order by cycle_no""".formatted(runId)).findValuesAsText("line"))
                    .isEqualTo(undisturbed());
            await().atMost(Service.PATIENCE)
                    .untilAsserted(() -> assertThat(service.output())
                            .containsPattern("mark .* live in")
                            .contains("of eden survived"));
        }
    }

    private static List<String> undisturbed() {
        List<String> lines = new ArrayList<>();
        try (var engine = new Engine(EngineSettings.defaults(), report -> lines.add(line(report)))) {
            GENERATOR.emit("survivor", EVENTS, engine);
        }
        return lines;
    }

    private static String line(CycleReport report) {
        Long liveBytes = report.heap().liveBytes();
        return report.cycleNo() + " " + report.kind() + " " + report.endMicros() + " "
                + report.heap().bytes() + (liveBytes == null ? "" : " " + liveBytes);
    }

    private void awaitRun(Service service, String condition) {
        await().atMost(Service.PATIENCE)
                .until(() ->
                        service.get("runs").path("find { it.id == '" + runId + "' && it." + condition + " }") != null);
    }

    private void send(Service service, List<byte[]> frames) {
        Map<String, Object> settings = Map.of("bootstrap.servers", service.kafka);
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer())) {
            frames.forEach(frame -> producer.send(new ProducerRecord<>(FrameHeader.TOPIC, runId.toString(), frame)));
        }
    }
}
