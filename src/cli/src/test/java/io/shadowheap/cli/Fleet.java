package io.shadowheap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A broker and a database as outside processes, and the instances on them. */
final class Fleet implements AutoCloseable {
    static final String DATABASE = "shadowheap";

    final SystemPostgres postgres;
    final BrokerProcess broker;
    final Producer<String, byte[]> producer;
    private final Path directory;
    private final List<Instance> instances = new ArrayList<>();

    Fleet(Path directory) throws IOException {
        this.directory = directory;
        broker = new BrokerProcess(directory.resolve("broker"));
        postgres = new SystemPostgres();
        postgres.createDatabase(DATABASE);
        producer = new KafkaProducer<>(
                Map.<String, Object>of("bootstrap.servers", broker.address()),
                new StringSerializer(),
                new ByteArraySerializer());
    }

    /** Not yet started. One that has the name of an earlier one takes its place in the group at once. */
    Instance instance(String name) throws IOException {
        var instance = new Instance(directory.resolve(name), broker, postgres.url(DATABASE));
        instances.add(instance);
        return instance;
    }

    long number(String query) throws SQLException {
        return Long.parseLong(
                postgres.query(DATABASE, "select coalesce((" + query + "), 0)").get(0));
    }

    long storedFrames(RecordedRun run) throws SQLException {
        return number("select frames from runs where run_id = '" + run.id + "'");
    }

    void send(List<RecordedRun> runs, double share) {
        runs.forEach(run -> run.sendUpTo(share, producer));
        producer.flush();
    }

    void awaitStored(List<RecordedRun> runs) throws SQLException {
        for (RecordedRun run : runs) {
            String failed = "select error from runs where state = 'failed' and run_id = '" + run.id + "'";
            await().atMost(Duration.ofMinutes(5))
                    .until(() -> storedFrames(run) == run.sent()
                            || !postgres.query(DATABASE, failed).isEmpty());
            assertThat(postgres.query(DATABASE, failed)).isEmpty();
        }
    }

    /** The history of the same events when nothing goes wrong. Needs a running instance. */
    Map<String, String> undisturbed(RecordedRun run) throws SQLException {
        List<RecordedRun> twin = List.of(run.twin(2));
        send(twin, 1);
        awaitStored(twin);
        return twin.get(0).history(postgres, DATABASE);
    }

    void stopInstances() {
        instances.forEach(Instance::close);
    }

    @Override
    public void close() throws IOException {
        stopInstances();
        producer.close(Duration.ZERO);
        broker.close();
        postgres.close();
        FileUtils.deleteDirectory(directory.toFile());
    }
}
