package io.shadowheap.cli;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.shadowheap.embedded.DataDirectory;
import io.shadowheap.embedded.DatabaseAccess;
import io.shadowheap.embedded.DatabaseAccess.Role;
import io.shadowheap.embedded.DiskGuard;
import io.shadowheap.embedded.EmbeddedKafka;
import io.shadowheap.embedded.EmbeddedPostgres;
import io.shadowheap.embedded.Ports;
import java.io.IOException;
import java.net.URI;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Starts the servers that the options ask for and the service on top, and stops them in the opposite order. */
final class ServiceHost {
    /** Until Quarkus has configured logging, it queues every record. A logger keeps its level only while held. */
    private static final List<Logger> CHATTY = Stream.of("kafka", "org.apache.kafka", "state.change.logger")
            .map(Logger::getLogger)
            .toList();

    @Mixin
    private DataOption data = new DataOption();

    @Option(names = "--port", paramLabel = "N", description = "The port of REST (default: 8080). 0 picks a free one.")
    private int port = 8080;

    @Option(names = "--kafka-port", paramLabel = "N", description = "The embedded Kafka's port (default: 9092).")
    private int kafkaPort = 9092;

    @Option(names = "--db-port", paramLabel = "N", description = "The embedded PostgreSQL's port (default: 15432).")
    private int databasePort = 15432;

    @Option(names = "--kafka", paramLabel = "HOST:PORT", description = "An outside Kafka.")
    private @Nullable String outsideKafka;

    @Mixin
    private OutsideDatabase outsideDatabase = new OutsideDatabase();

    @Mixin
    private AccessOptions access = new AccessOptions();

    /** What runs beside the service, on the main thread. */
    interface Companion {
        /** Called once the service is ready. What it returns is closed when the service is told to stop. */
        AutoCloseable start(URI service, String kafka) throws IOException;
    }

    /** Returns once the service has been told to stop, and everything is down. */
    void serve(Companion companion) throws IOException, SQLException {
        if (Stream.of(port, kafkaPort, databasePort).anyMatch(number -> number < 0 || number > 0xFFFF)) {
            throw CommandFailure.badInput("a port must lie between 0 and 65535");
        }
        access.settings().forEach((name, value) -> System.setProperty(name, literal(value)));
        CHATTY.forEach(logger -> logger.setLevel(Level.SEVERE));
        // A signal ends the JVM as soon as its hooks return, which would orphan PostgreSQL.
        var down = new CompletableFuture<Void>();
        var signalled = new CompletableFuture<Void>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            signalled.complete(null);
            down.join();
        }));
        try (DataDirectory directory = DataDirectory.lock(data.directory)) {
            int httpPort = Ports.require(port, "the service");
            if (outsideKafka == null) {
                Ports.require(kafkaPort, "Kafka");
            }
            System.err.println("Starting, with data in " + directory.root());
            System.setProperty(access.portSetting(), Integer.toString(httpPort));
            System.setProperty(
                    "shadowheap.instance",
                    Objects.requireNonNullElse(System.getenv("SHADOWHEAP_INSTANCE"), directory.instanceId()));
            System.setProperty(
                    "shadowheap.uploads", literal(directory.emptyPart("uploads").toString()));
            try (EmbeddedPostgres postgres = startDatabase(directory);
                    EmbeddedKafka broker = outsideKafka == null ? EmbeddedKafka.start(directory, kafkaPort) : null;
                    DiskGuard guard = broker == null
                            ? null
                            : new DiskGuard(broker, directory.root().toFile()::getUsableSpace)) {
                String kafka = broker == null ? String.valueOf(outsideKafka) : broker.address();
                System.setProperty("kafka.bootstrap.servers", kafka);
                if (!signalled.isDone()) {
                    runQuarkus(() -> companion.start(access.url(httpPort), kafka));
                }
            }
        } finally {
            down.complete(null);
        }
    }

    /** Returns null for an outside one. */
    private @Nullable EmbeddedPostgres startDatabase(DataDirectory directory) throws IOException, SQLException {
        String outside = outsideDatabase.url();
        if (outside != null) {
            outsideDatabase.connect(outside).close();
            System.setProperty("quarkus.datasource.jdbc.url", literal(outside));
            outsideDatabase
                    .credentials()
                    .forEach(
                            (key, value) -> System.setProperty("quarkus.datasource." + key, literal(value.toString())));
            return null;
        }
        EmbeddedPostgres postgres = EmbeddedPostgres.start(directory, databasePort);
        DatabaseAccess database = postgres.access();
        System.setProperty("quarkus.datasource.jdbc.url", database.url(Role.SERVICE));
        System.setProperty("quarkus.datasource.username", Role.SERVICE.user());
        System.setProperty("quarkus.datasource.password", database.password(Role.SERVICE));
        return postgres;
    }

    /** Keeps Quarkus from reading an expression into a value. */
    private static String literal(String value) {
        return value.replace("$", "$$");
    }

    private static void runQuarkus(Callable<AutoCloseable> whenReady) {
        Ready.START.complete(whenReady);
        var failure = new AtomicReference<Throwable>();
        Quarkus.run(Ready.class, (status, error) -> failure.set(error));
        Throwable cause = failure.get();
        if (cause != null) {
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw CommandFailure.failed("the service stopped: " + CommandFailure.describe(cause));
        }
    }

    /** Quarkus makes this itself, so its work reaches it through a static. */
    public static final class Ready implements QuarkusApplication {
        private static final CompletableFuture<Callable<AutoCloseable>> START = new CompletableFuture<>();

        @Override
        public int run(String... args) throws Exception {
            try (AutoCloseable companion = START.join().call()) {
                Quarkus.waitForExit();
            }
            return 0;
        }
    }
}
