package io.shadowheap.embedded;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.function.Consumer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.jspecify.annotations.Nullable;

/** A one-node KRaft broker in this process. */
public final class EmbeddedKafka implements AutoCloseable {
    private static final int NODE_ID = 1;
    private static final String CONTROLLER = "CONTROLLER";

    private final Properties settings;
    private final int port;
    private @Nullable KafkaRaftServer server;

    private EmbeddedKafka(Properties settings, int port) {
        this.settings = settings;
        this.port = port;
    }

    /** @param port 0 for any free one */
    public static EmbeddedKafka start(DataDirectory data, int port) throws IOException {
        return start(data, port, settings -> {});
    }

    /** @param changes to the broker's settings */
    public static EmbeddedKafka start(DataDirectory data, int port, Consumer<Properties> changes) throws IOException {
        int brokerPort = Ports.require(port, "Kafka");
        Path logs = data.part("kafka");
        if (!Files.exists(logs.resolve("meta.properties"))) {
            format(logs);
        }
        var broker = new EmbeddedKafka(settings(logs, brokerPort), brokerPort);
        changes.accept(broker.settings);
        broker.resume();
        return broker;
    }

    synchronized boolean isRunning() {
        return server != null;
    }

    /** Starts a broker that is not running, on the same ports. */
    synchronized void resume() {
        var fresh = new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM);
        fresh.startup();
        server = fresh;
    }

    public String address() {
        return Ports.LOOPBACK + ":" + port;
    }

    @Override
    public synchronized void close() {
        if (server != null) {
            server.shutdown();
            server.awaitShutdown();
            server = null;
        }
    }

    private static void format(Path logs) {
        try {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
                    .setNodeId(NODE_ID)
                    .setClusterId(Uuid.randomUuid().toString())
                    .addDirectory(logs.toString())
                    .setMetadataLogDirectory(logs.toString())
                    .setControllerListenerName(CONTROLLER)
                    .run();
        } catch (Exception e) {
            throw new StartupException("cannot prepare Kafka's log in " + logs + ": " + e.getMessage());
        }
    }

    private static Properties settings(Path logs, int port) {
        if (logs.toString().contains(",")) {
            throw new StartupException("Kafka cannot keep its log under a path with a comma: " + logs);
        }
        String broker = "PLAINTEXT://" + Ports.LOOPBACK + ":" + port;
        String controller = Ports.LOOPBACK + ":" + Ports.require(0, "Kafka's controller");
        var settings = new Properties();
        settings.put("process.roles", "broker,controller");
        settings.put("node.id", NODE_ID);
        settings.put("log.dirs", logs.toString());
        settings.put("listeners", broker + "," + CONTROLLER + "://" + controller);
        settings.put("advertised.listeners", broker);
        settings.put("controller.listener.names", CONTROLLER);
        settings.put("controller.quorum.voters", NODE_ID + "@" + controller);
        settings.put("offsets.topic.replication.factor", "1");
        settings.put("offsets.topic.num.partitions", "1");
        settings.put("group.initial.rebalance.delay.ms", "0");
        // The service makes the topic, with its partitions and retention, even if an agent gets here first.
        settings.put("auto.create.topics.enable", "false");
        // After a crash the controller waits out the dead broker's session before it accepts the new one.
        settings.put("broker.session.timeout.ms", "2000");
        settings.put("broker.heartbeat.interval.ms", "500");
        // The default takes 128 MB of heap, for a compacted topic that stays tiny here.
        settings.put("log.cleaner.dedupe.buffer.size", "2097152");
        return settings;
    }
}
