package io.shadowheap.bench.service;

import io.shadowheap.bench.Workbench;
import io.shadowheap.embedded.DatabaseAccess;
import io.shadowheap.embedded.Ports;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;

/** {@code shadowheap serve} as a child process, with fresh data and on free ports. */
public final class PackagedService implements AutoCloseable {
    private final HttpClient client = HttpClient.newHttpClient();
    private final int port = Ports.require(0, "the service");
    private final int kafkaPort = Ports.require(0, "Kafka");
    private final Path data;
    private final Process process;

    public PackagedService(Workbench bench, String... javaOptions) throws IOException {
        data = Files.createTempDirectory(bench.scratch(), "service");
        var command = new ProcessBuilder(
                        bench.packageDirectory().resolve("bin/shadowheap").toString(),
                        "serve",
                        "--data=" + data,
                        "--port=" + port,
                        "--kafka-port=" + kafkaPort,
                        "--db-port=0")
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment()
                .merge("SHADOWHEAP_JAVA_OPTS", String.join(" ", javaOptions), (given, own) -> own + " " + given);
        process = command.start();
        if (process.inputReader().readLine() == null) {
            throw new IOException("the service did not start");
        }
    }

    public String kafka() {
        return Ports.LOOPBACK + ":" + kafkaPort;
    }

    public URI api() {
        return URI.create("http://localhost:" + port + "/api/v1/");
    }

    /** The body of the answer, whatever its status. The path is relative to {@code /api/v1/}. */
    public String get(String path) throws IOException, InterruptedException {
        return fetch("/api/v1/" + path);
    }

    String metrics() throws IOException, InterruptedException {
        return fetch("/q/metrics");
    }

    /** Of the service and its broker, without PostgreSQL. */
    double processorSeconds() {
        return process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
    }

    Connection database() throws IOException, SQLException {
        return DatabaseAccess.read(data).connect(DatabaseAccess.Role.SERVICE);
    }

    private String fetch(String path) throws IOException, InterruptedException {
        var request = HttpRequest.newBuilder(URI.create("http://localhost:" + port + path));
        return client.send(request.build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
