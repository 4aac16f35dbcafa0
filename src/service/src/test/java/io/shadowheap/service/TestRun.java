package io.shadowheap.service;

import static io.restassured.RestAssured.given;
import static org.awaitility.Awaitility.await;

import io.restassured.RestAssured;
import io.restassured.path.json.JsonPath;
import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.Reports;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.frame.FrameHeader;
import io.shadowheap.events.frame.FrameReader;
import io.shadowheap.events.frame.FrameWriter;
import io.shadowheap.events.generate.ExactStreamGenerator;
import io.shadowheap.service.json.Json;
import io.shadowheap.service.storage.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.eclipse.microprofile.config.ConfigProvider;

/** A run's frames, and the ways to send them and look at the outcome. All test runs share one partition. */
public final class TestRun {
    public final UUID id = UUID.randomUUID();
    public final List<byte[]> frames = new ArrayList<>();

    /** Each part becomes at least one frame. */
    @SafeVarargs
    public static TestRun of(Consumer<EventSink>... parts) {
        var run = new TestRun();
        var writer = new FrameWriter(run.id, run.frames::add);
        for (Consumer<EventSink> part : parts) {
            part.accept(writer);
            writer.flush();
        }
        return run;
    }

    public static TestRun generated(int entries, long events) {
        return of(sink -> new ExactStreamGenerator(7, entries).emit("generated", events, sink));
    }

    public TestRun send() {
        return send(frames);
    }

    public TestRun send(List<byte[]> values) {
        sendRecords(id.toString(), values);
        return this;
    }

    public static void sendRecords(String key, List<byte[]> values) {
        Map<String, Object> settings = Map.of("bootstrap.servers", setting("kafka.bootstrap.servers"));
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer())) {
            values.forEach(value -> producer.send(new ProducerRecord<>(FrameHeader.TOPIC, 0, key, value)));
        }
    }

    public static String setting(String name) {
        return ConfigProvider.getConfig().getValue(name, String.class);
    }

    public String path(String rest) {
        return "/api/v1/runs/" + id + rest;
    }

    public JsonPath get(String rest) {
        return given().get(path(rest)).then().statusCode(200).extract().jsonPath();
    }

    public TestRun awaitState(String state) {
        return awaitRow("state = '" + state + "'");
    }

    public TestRun awaitRow(String condition) {
        await().atMost(Duration.ofMinutes(2))
                .until(() -> number("select count(*) from runs where run_id = ? and " + condition) == 1);
        return this;
    }

    /** The one number that a query gives for this run's id. */
    public long number(String query) {
        return Sql.inTransaction(() ->
                Sql.query("select (" + query + ")::bigint as n", id).get(0).get("n", Long.class));
    }

    /** What an engine makes of the frames with no servers in between. */
    public <T extends ReportSink> T directly(T sink) {
        try (var engine = new Engine(EngineSettings.defaults(), sink)) {
            var reader = new FrameReader();
            frames.forEach(frame -> reader.read(frame, engine));
        }
        return sink;
    }

    public List<String> storedReportsWithoutTimings() {
        return LongStream.rangeClosed(1, get("").getLong("cycles"))
                .mapToObj(cycleNo -> Reports.withoutTimings(read("/cycles/" + cycleNo, CycleReport.class)))
                .toList();
    }

    public <T> T read(String rest, Class<T> type) {
        try (var body = URI.create("http://localhost:" + RestAssured.port + path(rest))
                .toURL()
                .openStream()) {
            return Json.MAPPER.readValue(body, type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
