package io.shadowheap.service.imports;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import io.restassured.response.ValidatableResponse;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.frame.FrameFile;
import io.shadowheap.events.generate.ExactStreamGenerator;
import io.shadowheap.formats.jsonl.JsonLinesWriter;
import io.shadowheap.service.TestRun;
import io.shadowheap.service.history.Run;
import io.shadowheap.service.history.RunState;
import io.shadowheap.service.storage.Sql;
import jakarta.inject.Inject;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class ImportTest {
    private static final String IMPORTS = "/api/v1/imports";
    private static final ExactStreamGenerator GENERATOR = new ExactStreamGenerator(3, 1_000);
    private static final int BAD_LINE = 110_000;

    @Inject
    DataSource database;

    @AfterEach
    void noUploadIsLeft() {
        await().untilAsserted(() ->
                assertThat(Path.of(TestRun.setting("shadowheap.uploads"))).isEmptyDirectory());
    }

    @Test
    void aFileAsTheBodyBecomesAProcessedRun() throws IOException {
        given().contentType("application/octet-stream")
                .body(jsonLines(sink -> GENERATOR.emit("ignored", 120_000, sink)))
                .post(IMPORTS + "?name=nightly&label=version=2.1")
                .then()
                .statusCode(201)
                .header("Location", containsString("/api/v1/runs/"))
                .body("name", equalTo("nightly"))
                .body("state", equalTo("ended"))
                .body("labels.version", equalTo("2.1"))
                .body("liveBytes", equalTo((int) GENERATOR.liveBytes()));
    }

    @Test
    void aBodyOfNoTypeOrOfCurlsDefaultTypeIsAFileToo() throws IOException, InterruptedException {
        var untyped = HttpRequest.newBuilder(URI.create("http://localhost:" + RestAssured.port + IMPORTS))
                .version(HttpClient.Version.HTTP_1_1)
                .POST(BodyPublishers.ofByteArray(jsonLines(sink -> GENERATOR.emit("untyped", 10, sink))));

        for (var request :
                List.of(untyped, untyped.copy().header("Content-Type", "application/x-www-form-urlencoded"))) {
            assertThat(HttpClient.newHttpClient()
                            .send(request.build(), BodyHandlers.ofString())
                            .body())
                    .contains("\"name\":\"untyped\"");
        }
    }

    @Test
    void theFilesOfAFormAreOneRun() {
        String line = "[%d.000s][info][gc] GC(%<d) Pause Young (Normal) (G1 Evacuation Pause) 24M->4M(256M) 3.500ms\n";

        given().multiPart("file", "../../gc.log.0", line.formatted(1).getBytes(StandardCharsets.UTF_8))
                .multiPart("file", "gc.log", line.formatted(2).getBytes(StandardCharsets.UTF_8))
                .post(IMPORTS)
                .then()
                .statusCode(201)
                .body("name", equalTo("gc.log.0"));

        assertThat(given().get("/api/v1/runs/gc.log.0/collections").jsonPath().getList("id"))
                .containsExactly(1, 2);
    }

    @Test
    void aLineThatIsNoEventIsRefusedByNumberAndLeavesNoRun() throws IOException {
        refusesLine("{\"event\": ");
    }

    @Test
    void aLineThatMakesNoSenseToTheEngineIsRefusedByNumberAndLeavesNoRun() throws IOException {
        List<String> store = lines(jsonLines(sink -> sink.stored(987_654_321, 0, EventSink.NULL)));

        refusesLine(store.get(store.size() - 1)).body("detail", containsString("987654321"));
    }

    @Test
    void anErrorPageOrNothingIsRefused() {
        given().multiPart("file", "heap.hprof", "<html><body>502</body></html>".getBytes(StandardCharsets.UTF_8))
                .post(IMPORTS)
                .then()
                .statusCode(400)
                .body("detail", allOf(containsString("heap.hprof"), containsString("HTML")));
        given().contentType("application/octet-stream")
                .post(IMPORTS)
                .then()
                .statusCode(400)
                .body("detail", containsString("empty"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/octet-stream", "multipart/form-data; boundary=b"})
    void anUploadThatWouldFillTheDiskIsRefusedBeforeItIsSent(String type) throws IOException {
        long freeBytes = Files.getFileStore(Files.createDirectories(Path.of(TestRun.setting("shadowheap.uploads"))))
                .getUsableSpace();
        assumeTrue(freeBytes < 256L << 30, "the disk has room for the largest upload");

        try (var socket = startPost(type, freeBytes)) {
            assertThat(new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8))
                            .readLine())
                    .contains("413");
        }
    }

    @Test
    void framesWhoseClientGoesWhileTheyAreProcessedLeaveNoRun() throws Exception {
        TestRun run = TestRun.generated(1_000, 200_000);
        byte[] body = framesFile(run.frames);

        try (Connection blocker = database.getConnection()) {
            blocker.setAutoCommit(false);
            blocker.createStatement().execute("lock table cycles in share mode");
            try (var socket = startPost(FileImport.FRAMES_TYPE, body.length)) {
                socket.getOutputStream().write(body);
                await().until(() -> given().get(run.path("")).statusCode() == 200);
                Thread.sleep(500);
            }
            Thread.sleep(500);
            blocker.rollback();
        }

        await().until(() -> given().get(run.path("")).statusCode() == 404);
    }

    @Test
    void framesThatStopShortLeaveNoRunAndTheirIdIsSpent() throws IOException {
        TestRun run = TestRun.generated(1_000, 200_000);

        postFrames(run.frames.subList(0, 2)).statusCode(400).body("detail", containsString("before the end"));

        given().get(run.path("")).then().statusCode(404);
        postFrames(run.frames.subList(0, 1)).statusCode(409);
    }

    @Test
    void anImportWhoseInstanceDiedIsDeleted() {
        UUID runId = UUID.randomUUID();
        Sql.inTransaction(() -> Run.create(runId, RunState.IMPORTING));
        Sql.inTransaction(
                () -> Run.update("seenAt = ?1 where id = ?2", Instant.now().minusSeconds(60), runId));

        await().atMost(Duration.ofSeconds(30))
                .until(() -> Sql.inTransaction(() -> Run.findByIdOptional(runId).isEmpty()));
    }

    private static ValidatableResponse refusesLine(String bad) throws IOException {
        List<String> lines = lines(jsonLines(sink -> GENERATOR.emit("refused", 120_000, sink)));
        lines.set(BAD_LINE - 1, bad);

        ValidatableResponse answer = given().contentType("application/jsonl")
                .body(String.join("\n", lines).getBytes(StandardCharsets.UTF_8))
                .post(IMPORTS)
                .then()
                .statusCode(400)
                .body("detail", containsString(Integer.toString(BAD_LINE)));

        assertThat(Sql.inTransaction(() -> Run.count("name = 'refused' or state = ?1", RunState.IMPORTING)))
                .isZero();
        return answer;
    }

    private static Socket startPost(String type, long length) throws IOException {
        var socket = new Socket("localhost", RestAssured.port);
        socket.setSoTimeout(10_000);
        socket.getOutputStream()
                .write("POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n"
                        .formatted(IMPORTS, type, length)
                        .getBytes(StandardCharsets.UTF_8));
        return socket;
    }

    private static ValidatableResponse postFrames(List<byte[]> frames) throws IOException {
        return given().contentType(FileImport.FRAMES_TYPE)
                .body(framesFile(frames))
                .post(IMPORTS)
                .then();
    }

    private static byte[] framesFile(List<byte[]> frames) throws IOException {
        var body = new ByteArrayOutputStream();
        for (byte[] frame : frames) {
            FrameFile.write(body, frame);
        }
        return body.toByteArray();
    }

    private static List<String> lines(byte[] text) {
        return new ArrayList<>(new String(text, StandardCharsets.UTF_8).lines().toList());
    }

    private static byte[] jsonLines(Consumer<EventSink> events) throws IOException {
        var text = new ByteArrayOutputStream();
        try (var writer = new JsonLinesWriter(text)) {
            events.accept(writer);
        }
        return text.toByteArray();
    }
}
