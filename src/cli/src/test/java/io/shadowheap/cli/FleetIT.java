package io.shadowheap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.shadowheap.events.frame.FrameHeader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

/** The packaged service on outside servers, under abuse. The tests share the servers and one instance, which are slow to start. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@ResourceLock(SharedFleet.LOCK)
class FleetIT {
    private static final int KILLS = Integer.getInteger("shadowheap.kills", 3);
    private static final long SEED = Long.getLong("shadowheap.seed", 1);
    private static final int PARTITIONS = 8;
    private static final String READY = "/q/health/ready";

    @RegisterExtension
    static final SharedFleet FLEET = new SharedFleet();

    private static Fleet fleet;
    private static Instance first;

    @BeforeAll
    static void start() throws IOException {
        fleet = FLEET.get();
        first = fleet.instance("first").start().awaitReady();
    }

    @AfterAll
    static void stop() {
        if (fleet != null) {
            fleet.stopInstances();
        }
    }

    @Test
    @Order(1)
    void killsAtRandomMomentsLeaveTheHistoryOfAnUndisturbedRun() throws Exception {
        List<RecordedRun> runs =
                List.of(RecordedRun.exact(300_000L * (KILLS + 1)), RecordedRun.walked(40 * (KILLS + 1)));
        var random = new Random(SEED);
        for (int kill = 1; kill <= KILLS; kill++) {
            // The moment of the kill, as a share of the stream: frames are sent steadily up to it.
            int steps = 1 + random.nextInt(18);
            for (int step = 0; step < steps; step++) {
                fleet.send(runs, (kill - 1 + step / 20.0) / (KILLS + 1));
                Thread.sleep(random.nextInt(100));
            }
            first.close();
            long killedNanos = System.nanoTime();
            first.start();
            fleet.send(runs, (double) kill / (KILLS + 1));
            for (RecordedRun run : runs) {
                long before = fleet.storedFrames(run);
                await().atMost(Service.PATIENCE)
                        .until(() -> fleet.storedFrames(run) > Math.min(before, run.sent() - 1));
            }
            System.out.printf(
                    "kill %d: both runs went on after %.1f s, with %d checkpoints in store%n",
                    kill,
                    (System.nanoTime() - killedNanos) / 1e9,
                    fleet.number("select count(*) from ingest.checkpoints"));
        }
        fleet.send(runs, 1);
        fleet.awaitStored(runs);

        for (RecordedRun run : runs) {
            assertThat(run.history(fleet.postgres, Fleet.DATABASE))
                    .as("seed " + SEED)
                    .isEqualTo(fleet.undisturbed(run))
                    .hasEntrySatisfying(
                            "class_liveness", digest -> assertThat(digest).doesNotStartWith("0 rows"));
        }
        first.awaitReady();
    }

    @Test
    @Order(2)
    void twoInstancesOutliveAFreezeOutagesAndAKill() throws Exception {
        RecordedRun model = RecordedRun.walked(140);
        List<RecordedRun> runs = new ArrayList<>(
                IntStream.range(0, PARTITIONS).mapToObj(model::twin).toList());
        Instance second = fleet.instance("second").start();
        advance(runs, 0.1);
        second.awaitReady();
        awaitPartitions(second, PARTITIONS / 2);
        awaitPartitions(first, PARTITIONS / 2);
        advance(runs, 0.2);
        assertThat(List.of(first, second))
                .allSatisfy(instance ->
                        assertThat(instance.metric("shadowheap_loaded_runs")).isEqualTo(PARTITIONS / 2));

        freezeInTheMidstOfWriting(second, runs, 0.3);
        advance(runs, 0.4);
        awaitPartitions(first, PARTITIONS);
        second.signal("CONT");
        advance(runs, 0.5);
        awaitPartitions(first, PARTITIONS / 2);

        fleet.send(runs, 0.6);
        fleet.postgres.crash();
        fleet.send(runs, 0.7);
        awaitStatus(503);
        fleet.postgres.start();
        fleet.awaitStored(runs);
        awaitStatus(200);

        fleet.send(runs, 0.8);
        fleet.broker.close();
        awaitStatus(503);
        fleet.broker.start();
        advance(runs, 0.85);
        awaitStatus(200);
        String summary = "/api/v1/runs/" + runs.get(0).id + "/summary";
        assertThat(second.get(summary)).contains("com.acme.Entry").isEqualTo(first.get(summary));

        fleet.send(runs, 0.9);
        second.close();
        advance(runs, 1);

        Map<String, String> expected = fleet.undisturbed(model);
        for (RecordedRun run : runs) {
            assertThat(run.history(fleet.postgres, Fleet.DATABASE)).isEqualTo(expected);
        }
        assertThat(first.status("/q/health/live")).isEqualTo(200);
    }

    @Test
    @Order(3)
    void anAgentNeedsOnlyToWriteAndCannotRead(@TempDir Path directory) throws Exception {
        try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", fleet.broker.address()))) {
            var topic = new ResourcePattern(ResourceType.TOPIC, FrameHeader.TOPIC, PatternType.LITERAL);
            var write = new AccessControlEntry("User:agent", "*", AclOperation.WRITE, AclPermissionType.ALLOW);
            admin.createAcls(List.of(new AclBinding(topic, write))).all().get();
        }
        var settings = new Properties();
        settings.putAll(fleet.broker.asAgent());
        Path file = directory.resolve("kafka.properties");
        try (var out = Files.newBufferedWriter(file)) {
            settings.store(out, null);
        }
        Path source = Files.writeString(
                directory.resolve("Wait.java"),
                "class Wait { public static void main(String[] a) throws Exception { System.in.read(); } }");
        Process jvm = Packaged.command(
                        "run",
                        "--name",
                        "guarded",
                        "--agent",
                        "mode=watch,kafka=" + settings.get("bootstrap.servers") + ",kafka-config=" + file,
                        "--",
                        Packaged.JAVA,
                        source)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            await().atMost(Service.PATIENCE)
                    .until(() -> fleet.number("select count(*) from runs where name = 'guarded'") == 1);
        } finally {
            jvm.destroyForcibly();
        }

        try (var consumer =
                new KafkaConsumer<>(fleet.broker.asAgent(), new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(List.of(new TopicPartition(FrameHeader.TOPIC, 0)));
            assertThatThrownBy(() -> consumer.poll(Service.PATIENCE)).isInstanceOf(TopicAuthorizationException.class);
        }
    }

    @Test
    @Order(4)
    void aRestoredBackupCatchesUpFromKafka() throws Exception {
        List<RecordedRun> runs = List.of(RecordedRun.walked(100));
        RecordedRun run = runs.get(0);
        advance(runs, 0.5);
        fleet.postgres.run("pg_dump", "--format=custom", "--file=shadowheap.dump", Fleet.DATABASE);
        advance(runs, 1);
        Map<String, String> expected = run.history(fleet.postgres, Fleet.DATABASE);

        first.close();
        fleet.postgres.administer("drop database " + Fleet.DATABASE + " with (force)");
        fleet.postgres.createDatabase(Fleet.DATABASE);
        fleet.postgres.run(
                "pg_restore", "--no-owner", "--role=shadowheap", "--dbname=" + Fleet.DATABASE, "shadowheap.dump");
        assertThat(fleet.storedFrames(run)).isBetween(1L, run.sent() - 1L);
        // For the tests that follow.
        first.command
                .environment()
                .putAll(Map.of(
                        "SHADOWHEAP_INGEST_TOTAL_MEMORY",
                        "1M",
                        "SHADOWHEAP_INGEST_RUN_MEMORY",
                        "900K",
                        "SHADOWHEAP_INGEST_SILENT_AFTER",
                        "3s"));
        first.start();
        fleet.awaitStored(runs);

        assertThat(run.history(fleet.postgres, Fleet.DATABASE)).isEqualTo(expected);
    }

    @Test
    @Order(5)
    void aRunPastItsCapStopsOneWithoutRoomWaitsAndASilentOneLeavesMemory() throws Exception {
        RecordedRun huge = RecordedRun.walked(100_000, 1);
        RecordedRun holder = RecordedRun.walked(400);
        RecordedRun waiter = holder.twin(3);

        fleet.send(List.of(huge), 1);
        awaitRun(huge, "state = 'failed' and error like '%needs more than%limit%'");
        Packaged.run("check", huge.id, "--url", "http://localhost:" + first.port)
                .failedInOneLine(3, "stopped following", "needs more than");
        advance(List.of(holder), 0.02);
        fleet.send(List.of(waiter), 0.02);
        // The holder is kept from falling silent until the other has been seen waiting.
        await().atMost(Service.PATIENCE).pollInterval(Duration.ofMillis(500)).until(() -> {
            holder.repeatLast(fleet.producer);
            return has(waiter, "error like 'waiting for memory%'");
        });

        awaitRun(holder, "state = 'silent' and exists (select from ingest.checkpoints c where c.run_id = runs.run_id)");
        awaitRun(waiter, "error is null and frames = " + waiter.sent());
        await().atMost(Service.PATIENCE).until(() -> first.metric("shadowheap_memory_used_bytes") == 0);
        await().atMost(Service.PATIENCE)
                .until(() -> first.metric("shadowheap_run_live_bytes{name=\"walked\",run=\"" + holder.id) > 0);
        advance(List.of(holder), 0.1);
        assertThat(has(holder, "not exists (select from gaps where gaps.run_id = runs.run_id)"))
                .isTrue();
    }

    private static boolean has(RecordedRun run, String condition) throws Exception {
        return fleet.number("select count(*) from runs where run_id = '" + run.id + "' and " + condition) == 1;
    }

    private static void awaitRun(RecordedRun run, String condition) {
        await().atMost(Service.PATIENCE).until(() -> has(run, condition));
    }

    /** The instance is left holding its runs' locks, in transactions that it will try to commit on waking. */
    private static void freezeInTheMidstOfWriting(Instance instance, List<RecordedRun> runs, double share)
            throws Exception {
        try (Connection holder = fleet.postgres.connect(Fleet.DATABASE)) {
            holder.setAutoCommit(false);
            holder.createStatement().execute("lock table heartbeats");
            fleet.send(runs, share);
            await().atMost(Service.PATIENCE)
                    .until(() -> fleet.number("select count(*) from pg_locks where not granted") >= runs.size());
            instance.signal("STOP");
        }
    }

    private static void advance(List<RecordedRun> runs, double share) throws Exception {
        fleet.send(runs, share);
        fleet.awaitStored(runs);
    }

    private static void awaitPartitions(Instance instance, int count) {
        await().atMost(Service.PATIENCE).until(() -> instance.metric("shadowheap_partitions") == count);
    }

    private static void awaitStatus(int status) {
        await().atMost(Service.PATIENCE)
                .pollInterval(Duration.ofMillis(250))
                .until(() -> first.status(READY) == status);
    }
}
