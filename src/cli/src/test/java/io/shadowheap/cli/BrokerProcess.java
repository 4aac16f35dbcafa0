package io.shadowheap.cli;

import io.shadowheap.embedded.DataDirectory;
import io.shadowheap.embedded.EmbeddedKafka;
import io.shadowheap.embedded.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Apache Kafka in a process of its own, with an open listener and one on which the user "agent" is under ACLs. */
final class BrokerProcess implements AutoCloseable {
    private static final String READY = "ready";
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    private final Path directory;
    private final int port = Ports.require(0, "Kafka");
    private final int guardedPort = Ports.require(0, "Kafka");
    private Process process;

    BrokerProcess(Path directory) throws IOException {
        this.directory = directory;
        start();
    }

    public static void main(String[] args) throws IOException {
        Logger.getLogger("").setLevel(Level.OFF);
        EmbeddedKafka.start(
                DataDirectory.lock(Path.of(args[0])), Integer.parseInt(args[1]), settings -> guard(settings, args[2]));
        System.out.println(READY);
        // Ends with the test's JVM, however that ends.
        System.in.read();
        Runtime.getRuntime().halt(0);
    }

    private static void guard(Properties settings, String port) {
        String listener = ",SASL_PLAINTEXT://" + Ports.LOOPBACK + ":" + port;
        settings.put("listeners", settings.get("listeners") + listener);
        settings.put("advertised.listeners", settings.get("advertised.listeners") + listener);
        settings.put(
                "listener.security.protocol.map",
                "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT");
        settings.put("sasl.enabled.mechanisms", "PLAIN");
        settings.put("listener.name.sasl_plaintext.plain.sasl.jaas.config", LOGIN + "user_agent=\"agent-secret\";");
        settings.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
        settings.put("super.users", "User:ANONYMOUS");
    }

    String address() {
        return Ports.LOOPBACK + ":" + port;
    }

    Map<String, Object> asAgent() {
        return Map.of(
                "bootstrap.servers",
                Ports.LOOPBACK + ":" + guardedPort,
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                LOGIN + "username=\"agent\" password=\"agent-secret\";");
    }

    void start() throws IOException {
        process = new ProcessBuilder(
                        Packaged.JAVA,
                        "-Xmx512m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UnlockDiagnosticVMOptions",
                        "-XX:-BytecodeVerificationRemote",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        BrokerProcess.class.getName(),
                        directory.toString(),
                        Integer.toString(port),
                        Integer.toString(guardedPort))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        if (process.inputReader().lines().noneMatch(READY::equals)) {
            throw new IOException("the broker did not start");
        }
    }

    /** As by kill -9. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
