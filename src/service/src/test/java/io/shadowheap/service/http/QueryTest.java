package io.shadowheap.service.http;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.containsString;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import io.restassured.response.Response;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import io.shadowheap.service.TestRun;
import io.shadowheap.service.history.Run;
import io.shadowheap.service.history.RunState;
import io.shadowheap.service.json.Json;
import io.shadowheap.service.storage.Sql;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;

/** Filters, ranges, CSV and the description of it all. */
@QuarkusTest
class QueryTest {
    private static final Instant START = Instant.parse("2027-01-31T12:00:00Z");

    @Test
    void runsAreFilteredByNameAndLabelsAndPagedWhileOthersGo() {
        List<String> ids = new ArrayList<>();
        for (String version : List.of("1", "2", "2", "2=b")) {
            ids.add(0, stored("Filtered_100%", Map.of("release", version)).toString());
        }
        stored("Filtered-1000", Map.of());

        assertThat(ids("runs?search=filtered_100%25")).isEqualTo(ids);
        assertThat(ids("fleet?label=release=2")).isEqualTo(ids.subList(1, 3));
        assertThat(ids("runs?label=release=2=b&label=release")).isEqualTo(ids.subList(0, 1));
        assertThat(ids("runs?label=release&state=failed")).isEmpty();

        Response first = get("runs?label=release&limit=2");
        given().delete("/api/v1/runs/" + ids.get(1)).then().statusCode(204);
        String next = first.header("Link").replaceFirst(".*/api/v1/(.*)>.*", "$1");
        assertThat(ids(next)).isEqualTo(ids.subList(2, 4));
    }

    @Test
    void aRangeIsInSecondsOrWallTimeInEitherOrder() {
        String run = "runs/" + collections(10, "Allocation Failure").id;

        assertThat(ids(run + "/collections?from=3&to=5.5")).containsExactly(3, 4, 5);
        assertThat(ids(run + "/collections?from=-1.5")).containsExactly(8, 9);
        assertThat(ids(run + "/collections?to=2027-01-31T13:00:01+01:00")).containsExactly(0, 1);
        assertThat(ids(run + "/collections?from=3.1&to=3.9")).isEmpty();
        Response page = get(run + "/collections?from=3&to=5&order=desc&limit=2");
        assertThat(page.jsonPath().getList("id")).containsExactly(5, 4);
        assertThat(ids(page.header("Link").replaceFirst(".*/api/v1/(.*)>.*", "$1")))
                .containsExactly(3);
        assertThat(get(run + "/timeline?from=3&to=5").jsonPath().getDouble("pauses.totalMillis"))
                .isEqualTo(4 + 5 + 6);
        assertThat(get(run).jsonPath().getDouble("pauseMillis")).isEqualTo(55);
        for (String bad :
                List.of("timeline?from=yesterday", "cycles?from=5&to=3", "cycles?kind=old", "walks?order=up")) {
            get(run + "/" + bad).then().statusCode(400).contentType(Problem.MEDIA_TYPE);
        }
    }

    @Test
    void inCsvTextStaysTextAndErrorsStayProblems() throws IOException {
        String run = "runs/" + collections(2, " =1+1;\"é\"\n").id;

        Response csv = get(run + "/collections?format=csv");

        assertThat(csv.contentType()).startsWith("text/csv");
        List<CSVRecord> rows = CSVParser.parse(
                        csv.asString(), CSVFormat.RFC4180.builder().setHeader().get())
                .getRecords();
        assertThat(rows).extracting(row -> row.get("pauseMillis")).containsExactly("1.0", "2.0");
        assertThat(rows.get(0).get("cause")).isEqualTo("' =1+1;\"é\"\n");
        given().accept("text/csv")
                .get("/api/v1/" + run + "/timeline")
                .then()
                .body(containsString("\"jvm-pause-micros\",\"0\",\"1000\""));
        get("runs/nobody/cycles?format=csv").then().statusCode(404).contentType(Problem.MEDIA_TYPE);
    }

    @Test
    void aClientThatStopsReadingIsDropped() throws IOException {
        UUID runId = stored("unread", Map.of());
        Sql.inTransaction(() -> Sql.update("""
                insert into cycles (run_id, cycle_no, kind, cause, start_micros, end_micros, millis, objects, bytes,
                    during_marking, detailed, partial)
                select ?, n, 'young', repeat('x', 10000), n, n, 0, 0, 0, false, false, false
                from generate_series(1, 2000) as n""", runId));
        try (var socket = new Socket()) {
            socket.setReceiveBufferSize(4096);
            socket.connect(new InetSocketAddress("localhost", RestAssured.port));
            socket.getOutputStream()
                    .write(("GET /api/v1/runs/unread/stream HTTP/1.1\r\nHost: localhost\r\n\r\n")
                            .getBytes(StandardCharsets.US_ASCII));

            // Writing an empty line is the one way to see the connection close without reading from it.
            await().atMost(Duration.ofMinutes(1)).until(() -> {
                try {
                    socket.getOutputStream().write('\n');
                    return false;
                } catch (IOException closed) {
                    return true;
                }
            });
        } finally {
            given().delete("/api/v1/runs/" + runId);
        }
    }

    /** A new resource needs its entry in {@code api.json}. */
    @Test
    void openApiExplainsEveryOperationAndParameter() throws IOException {
        JsonNode paths = Json.MAPPER
                .readTree(given().get("/q/openapi?format=json").asString())
                .path("paths");
        List<String> lacking = new ArrayList<>();
        paths.properties()
                .forEach(path -> path.getValue().properties().forEach(method -> {
                    String name = method.getKey() + " " + path.getKey();
                    JsonNode operation = method.getValue();
                    JsonNode content = operation.path("responses").path("200").path("content");
                    if (!content.isMissingNode() && content.findValue("example") == null) {
                        lacking.add(name + ": an example");
                    }
                    operation.path("parameters").forEach(parameter -> {
                        if (!parameter.has("description")) {
                            lacking.add(name + ": " + parameter.path("name"));
                        }
                    });
                    assertThat(operation.at("/responses/default/content").has(Problem.MEDIA_TYPE))
                            .as(name)
                            .isTrue();
                }));

        assertThat(paths.size()).isGreaterThan(25);
        assertThat(lacking).isEmpty();
    }

    private static Response get(String path) {
        return given().urlEncodingEnabled(false).get("/api/v1/" + path);
    }

    private static List<Object> ids(String path) {
        return get(path).then().statusCode(200).extract().jsonPath().getList("id");
    }

    private static UUID stored(String name, Map<String, String> labels) {
        return Sql.inTransaction(() -> {
            Run run = Run.create(UUID.randomUUID(), RunState.SILENT);
            run.name = name;
            run.labels = labels;
            return run.id;
        });
    }

    /** One each second, the nth of which pauses for n milliseconds. */
    private static TestRun collections(int count, String cause) {
        return TestRun.of(sink -> {
                    sink.event(new RunStarted("timed", RunStarted.Source.GC_LOG, Map.of(), START.toEpochMilli()));
                    for (int id = 0; id < count; id++) {
                        long micros = id * 1_000_000L;
                        sink.clock(micros);
                        sink.event(new JvmCollection(
                                id,
                                JvmCollection.Kind.YOUNG,
                                "Young",
                                cause,
                                micros,
                                id + 1,
                                id + 1,
                                id + 1,
                                null,
                                null,
                                null,
                                false,
                                List.of(),
                                List.of(),
                                List.of()));
                    }
                    sink.event(new RunEnded());
                })
                .send()
                .awaitState("ended");
    }
}
