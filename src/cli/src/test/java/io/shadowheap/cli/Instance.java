package io.shadowheap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.shadowheap.embedded.Ports;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** One of several {@code shadowheap serve} on outside servers. It keeps its directory and port when started again. */
final class Instance implements AutoCloseable {
    /** Checkpoints as often as their share of time allows, and the shortest session that Kafka accepts. */
    static final Map<String, String> BRISK = Map.of(
            "SHADOWHEAP_INGEST_CHECKPOINT_WORK", "0s",
            "SHADOWHEAP_SESSION_MILLIS", "6000",
            "SHADOWHEAP_DB_PASSWORD", SystemPostgres.PASSWORD);

    final int port = Ports.require(0, "the service");
    final ProcessBuilder command;
    private final Path output;
    private Process process;

    Instance(Path directory, BrokerProcess broker, String database) throws IOException {
        output = Files.createDirectories(directory).resolve("output");
        command = Packaged.command(
                        "serve",
                        "--data",
                        directory.resolve("data"),
                        "--port",
                        port,
                        "--kafka",
                        broker.address(),
                        "--db",
                        database)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        command.environment().putAll(BRISK);
        command.environment()
                .put(
                        "SHADOWHEAP_JAVA_OPTS",
                        Packaged.QUICK_START + " -Xmx1g -XX:+UseSerialGC "
                                + System.getProperty("shadowheap.instance.options", ""));
    }

    Instance start() throws IOException {
        process = command.start();
        return this;
    }

    Instance awaitReady() throws IOException {
        await().atMost(Service.PATIENCE).until(() -> !process.isAlive() || output().contains("ready at"));
        assertThat(process.isAlive()).as(output()).isTrue();
        return this;
    }

    String output() throws IOException {
        return Files.readString(output);
    }

    int status(String path) throws IOException {
        return request(path).getResponseCode();
    }

    String get(String path) throws IOException {
        try (var body = request(path).getInputStream()) {
            return new String(body.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    double metric(String name) throws IOException {
        return get("/q/metrics")
                .lines()
                .filter(line -> line.startsWith(name))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    void signal(String name) {
        Packaged.run(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()))
                .succeeded();
    }

    /** As by kill -9. */
    @Override
    public void close() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    private HttpURLConnection request(String path) throws IOException {
        var request = (HttpURLConnection)
                URI.create("http://localhost:" + port + path).toURL().openConnection();
        request.setRequestProperty("Accept", path.startsWith("/q/metrics") ? "text/plain" : "*/*");
        return request;
    }
}
