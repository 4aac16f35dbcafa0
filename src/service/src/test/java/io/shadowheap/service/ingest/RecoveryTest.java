package io.shadowheap.service.ingest;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.shadowheap.engine.Reports;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import io.shadowheap.events.frame.FrameHeader;
import io.shadowheap.events.frame.FrameWriter;
import io.shadowheap.events.generate.WalkedRunGenerator;
import io.shadowheap.service.Servers;
import io.shadowheap.service.TestRun;
import io.shadowheap.service.storage.Sql;
import jakarta.inject.Inject;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(Servers.class)
class RecoveryTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @Inject
    RunWorkers workers;

    @Inject
    RunSurroundings shared;

    @Inject
    RunLifecycle lifecycle;

    @Test
    void aDamagedCheckpointFallsBackToTheOneBeforeWhichNeedsNoEarlierFrame() throws Exception {
        var live = new LiveRun();
        TestRun run = live.run;
        while (run.number("select count(*) from ingest.checkpoints where run_id = ?") < 2) {
            live.go(10);
        }

        withoutCheckpointing(() -> {
            workers.stop(run.id);
            dropRecordsBefore(run.number("select min(next_offset) from ingest.checkpoints where run_id = ?"));
            long latest = run.number("select max(frames) from ingest.checkpoints where run_id = ?");
            update("update ingest.checkpoint_parts set bytes = set_byte(bytes, 99, get_byte(bytes, 99) # 1)"
                    + " where run_id = '" + run.id + "' and frames = " + latest);
            live.go(WalkedRunGenerator.SECONDS_PER_WALK);
            assertThat(run.number("select max(frames) from ingest.checkpoints where run_id = ?"))
                    .isLessThan(latest);
        });
        live.end();

        assertThat(run.get("/gaps").getList("")).isEmpty();
        assertThat(run.storedReportsWithoutTimings())
                .isEqualTo(run.directly(new Reports()).withoutTimings());
        assertThat(run.number("select count(*) from ingest.checkpoints where run_id = ?"))
                .isZero();
    }

    @Test
    void framesThatKafkaHasDroppedSinceTheCheckpointBecomeAGapWithNoMarkingAfterIt() throws Exception {
        var live = new LiveRun();
        TestRun run = live.run;
        while (run.number("select count(*) from ingest.checkpoints where run_id = ?") == 0) {
            live.go(10);
        }

        withoutCheckpointing(() -> {
            live.go(5);
            workers.stop(run.id);
            dropRecordsBefore(run.number("select last_offset from ingest.cursors where run_id = ?"));
            long marking = run.number("select last_marking_no from runs where run_id = ?");
            live.go(2 * WalkedRunGenerator.SECONDS_PER_WALK);

            assertThat(run.get("/gaps").getList("cause", String.class))
                    .singleElement()
                    .asString()
                    .endsWith("missing");
            assertThat(run.number("select last_marking_no from runs where run_id = ?"))
                    .isEqualTo(marking);
        });
        live.end();
    }

    @Test
    void aFormerOwnerCannotWriteAndTheRightfulOneWinsItsPartitionBack() {
        var live = new LiveRun();
        live.go(2);
        Lease former = workers.lease(0);

        Sql.inTransaction(() -> Lease.claim(0));

        assertThatThrownBy(() -> former.write(() -> true)).isInstanceOf(CancellationException.class);
        live.go(2);
        live.end();
        assertThat(workers.lease(0).epoch()).isGreaterThan(former.epoch() + 1);
        assertThat(live.run.storedReportsWithoutTimings())
                .isEqualTo(live.run.directly(new Reports()).withoutTimings());
    }

    @Test
    void aDatabaseThatRefusesWritesForWantOfSpaceMakesTheServiceWait() {
        var live = new LiveRun();
        update("""
                create function no_space() returns trigger language plpgsql as $$ begin raise disk_full; end $$;
                create trigger no_space before insert on heartbeats execute function no_space()""");
        try {
            live.send(3);
            awaitReadiness(503);
        } finally {
            update("drop function no_space cascade");
        }

        live.end();
        awaitReadiness(200);
        assertThat(live.run.get("/heartbeats").getList("")).hasSize(3);
    }

    @Test
    void aBadRecordGoesToTheDeadLetterTopicWithItsCause() {
        TestRun run = named("damaged");
        run.frames.get(0)[45] ^= 1;
        run.send();

        try (var consumer = new KafkaConsumer<>(kafka(), new StringDeserializer(), new ByteArrayDeserializer())) {
            var partition = List.of(new TopicPartition(DeadLetters.TOPIC, 0));
            consumer.assign(partition);
            consumer.seekToBeginning(partition);
            var letter = await().atMost(PATIENCE)
                    .until(
                            () -> StreamSupport.stream(
                                            consumer.poll(Duration.ofMillis(200))
                                                    .spliterator(),
                                            false)
                                    .filter(record -> run.id.toString().equals(record.key()))
                                    .toList(),
                            found -> !found.isEmpty())
                    .get(0);

            assertThat(letter.value()).isEqualTo(run.frames.get(0));
            assertThat(new String(letter.headers().lastHeader("cause").value(), StandardCharsets.UTF_8))
                    .contains("checksum");
        }
    }

    @Test
    void retentionDeletesOnlyTheRunsThatHaveBeenIdleForThatLong() {
        TestRun old = named("old").send().awaitState("ended");
        TestRun recent = named("recent").send().awaitState("ended");
        update("update runs set seen_at = now() - interval '31 days' where run_id = '" + old.id + "'");

        lifecycle.deleteIdleFor(Duration.ofDays(30));

        given().get(old.path("")).then().statusCode(404);
        given().get(recent.path("")).then().statusCode(200);
    }

    @Test
    void anOverlongNameIsCut() {
        assertThat(named("n".repeat(50_000)).send().awaitState("ended").get("").getString("name"))
                .hasSize(1000);
    }

    private static TestRun named(String name) {
        return TestRun.of(
                sink -> sink.event(new RunStarted(name, RunStarted.Source.AGENT, Map.of(), 0L)),
                sink -> sink.event(new RunEnded()));
    }

    private interface Steps {
        void take() throws Exception;
    }

    private void withoutCheckpointing(Steps steps) throws Exception {
        shared.checkpointTurns.acquire(RunSurroundings.CHECKPOINTS_AT_ONCE);
        try {
            steps.take();
        } finally {
            shared.checkpointTurns.release(RunSurroundings.CHECKPOINTS_AT_ONCE);
        }
    }

    private static void dropRecordsBefore(long offset) throws Exception {
        try (Admin admin = Admin.create(kafka())) {
            admin.deleteRecords(Map.of(new TopicPartition(FrameHeader.TOPIC, 0), RecordsToDelete.beforeOffset(offset)))
                    .all()
                    .get();
        }
    }

    private static Map<String, Object> kafka() {
        return Map.of("bootstrap.servers", TestRun.setting("kafka.bootstrap.servers"));
    }

    private static void update(String statement) {
        Sql.inTransaction(() -> Sql.update(statement));
    }

    private static void awaitReadiness(int status) {
        await().atMost(PATIENCE).until(() -> given().get("/q/health/ready").statusCode() == status);
    }

    /** A walked run that is generated as it is sent. */
    private static final class LiveRun {
        final TestRun run = new TestRun();
        private final FrameWriter writer = new FrameWriter(run.id, run.frames::add);
        private final WalkedRunGenerator generator = new WalkedRunGenerator(3, 8000, 8 << 20, writer);
        private int sent;

        LiveRun() {
            generator.start("recovering", 0);
        }

        void go(int seconds) {
            send(seconds);
            run.awaitRow("frames = " + sent);
        }

        void send(int seconds) {
            for (int second = 0; second < seconds; second++) {
                generator.tick();
                writer.flush();
            }
            run.send(run.frames.subList(sent, run.frames.size()));
            sent = run.frames.size();
        }

        void end() {
            writer.event(new RunEnded());
            writer.flush();
            send(0);
            run.awaitState("ended");
        }
    }
}
