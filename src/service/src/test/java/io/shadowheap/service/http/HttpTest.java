package io.shadowheap.service.http;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import io.restassured.response.Response;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import io.shadowheap.service.TestRun;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@QuarkusTest
class HttpTest {
    @Test
    void foreignHostNamesAreRefusedOnEveryPath() {
        for (String path : List.of("/api/v1/runs", "/q/health/ready", "/q/openapi")) {
            given().header("Host", "localhost.example").get(path).then().statusCode(403);
            given().header("Host", "[::1]:8080").get(path).then().statusCode(200);
        }
    }

    @Test
    void crossSiteWritesAreRefused() {
        String path = "/api/v1/runs/nobody";
        given().header("Origin", "http://site.example").delete(path).then().statusCode(403);
        given().header("Origin", "http://localhost:1").delete(path).then().statusCode(403);
        given().header("Origin", "null").post("/api/v1/imports").then().statusCode(403);
        given().header("Sec-Fetch-Site", "cross-site").delete(path).then().statusCode(403);
        given().header("Origin", RestAssured.baseURI + ":" + RestAssured.port)
                .delete(path)
                .then()
                .statusCode(404);
    }

    @Test
    void aNameMeansItsLatestRun() {
        named("shop/eu 1");
        TestRun latest = named("shop/eu 1");

        given().get("/api/v1/runs/{run}", "shop/eu 1").then().body("id", equalTo(latest.id.toString()));
        given().queryParam("name", "shop/eu 1").get("/api/v1/runs").then().body("size()", equalTo(2));
    }

    @Test
    void errorsAreProblemDetailsThatNameTheCause() {
        TestRun run = named("empty");

        given().get("/api/v1/runs/nobody/stream")
                .then()
                .statusCode(404)
                .contentType(Problem.MEDIA_TYPE)
                .body("detail", containsString("nobody"));
        given().get(run.path("/cycles/9")).then().statusCode(404).body("detail", containsString("no cycle 9"));
        given().get(run.path("/cycles?limit=many")).then().statusCode(400).body("detail", containsString("limit"));
        given().get(run.path("/regions")).then().statusCode(200).body("size()", equalTo(0));
    }

    @Test
    void pagesLinkToTheNextUntilAllCyclesAreRead() {
        TestRun run = TestRun.generated(1_000, 300_000).send().awaitState("ended");
        List<Integer> numbers = new ArrayList<>();

        for (String next = run.path("/cycles?limit=4"); next != null; ) {
            Response page = given().get(next);
            numbers.addAll(page.jsonPath().getList("cycleNo"));
            String link = page.header("Link");
            next = link == null ? null : link.substring(1, link.indexOf('>'));
        }

        assertThat(numbers)
                .hasSizeGreaterThan(4)
                .hasSize(run.get("").getInt("cycles"))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    @Timeout(120)
    void theStreamResumesThenFollowsTheRunToItsEnd() throws IOException {
        TestRun run = TestRun.generated(1_000, 600_000);
        int half = run.frames.size() / 2;
        run.send(run.frames.subList(0, half)).awaitRow("cycles > 1 and frames = " + half);
        var request = URI.create("http://localhost:" + RestAssured.port + run.path("/stream"))
                .toURL()
                .openConnection();
        request.setRequestProperty("Last-Event-ID", "1");

        List<String> lines = new ArrayList<>();
        try (var stream = new BufferedReader(new InputStreamReader(request.getInputStream()))) {
            lines.add(stream.readLine());
            run.send();
            stream.lines().forEach(lines::add);
        }

        assertThat(lines)
                .filteredOn(line -> line.startsWith("id:"))
                .isEqualTo(LongStream.rangeClosed(2, run.get("").getLong("cycles"))
                        .mapToObj(number -> "id:" + number)
                        .toList());
        assertThat(lines)
                .contains("event:end")
                .anyMatch(line -> line.startsWith("data:{") && line.contains("\"kind\":\"young\""));
    }

    private static TestRun named(String name) {
        return TestRun.of(sink -> {
                    sink.event(new RunStarted(name, RunStarted.Source.AGENT, Map.of(), null));
                    sink.event(new RunEnded());
                })
                .send()
                .awaitState("ended");
    }
}
