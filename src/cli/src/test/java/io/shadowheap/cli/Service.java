package io.shadowheap.cli;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.response.Response;
import io.shadowheap.service.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code shadowheap serve} or {@code demo} as a child process, on free ports. */
final class Service implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final Pattern READY = Pattern.compile("ready at (\\S+) .*kafka=(\\S+)\\)");

    final Path data;
    final String url;
    final String kafka;
    private final Path output;
    private final Process process;

    Service(String command, Path directory) throws IOException {
        data = directory.resolve("data");
        output = Files.createTempFile(directory, command, ".log");
        process = Packaged.command(command, "--data", data, "--port", 0, "--kafka-port", 0, "--db-port", 0)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            await().atMost(PATIENCE)
                    .until(() -> !process.isAlive() || READY.matcher(output()).find());
        } catch (RuntimeException e) {
            process.destroy();
            throw e;
        }
        Matcher ready = READY.matcher(output());
        assertThat(ready.find()).as(output()).isTrue();
        url = ready.group(1);
        kafka = ready.group(2);
    }

    String output() throws IOException {
        return Files.readString(output);
    }

    Response get(String path) {
        return given().get(url + "/api/v1/" + path);
    }

    JsonNode sql(String query) throws IOException {
        return Json.MAPPER.readTree(
                Packaged.run("sql", query, "--json", "--data", data).succeeded());
    }

    void kill() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    @Override
    public void close() throws InterruptedException {
        process.destroy();
        assertThat(process.waitFor(1, TimeUnit.MINUTES)).as("the service stops").isTrue();
    }
}
