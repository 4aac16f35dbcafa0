package io.shadowheap.service.ingest;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.shadowheap.engine.Reports;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.Heartbeat;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import io.shadowheap.events.frame.FrameHeader;
import io.shadowheap.service.Servers;
import io.shadowheap.service.TestRun;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(Servers.class)
class IngestTest {
    private static final Consumer<EventSink> START =
            sink -> sink.event(new RunStarted("live", RunStarted.Source.AGENT, Map.of(), 0L));
    private static final Consumer<EventSink> BEAT =
            sink -> sink.event(new Heartbeat(1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L, 9L, 10L, 11, 12L, null));
    private static final Consumer<EventSink> END = sink -> sink.event(new RunEnded());

    @Inject
    RunWorkers workers;

    @Inject
    DataSource database;

    @Test
    void kafkaGivesTheSameReportsAsAFileAndTheyShowConcurrentWork() {
        TestRun run = TestRun.generated(30_000, 3_000_000).send().awaitState("ended");

        assertThat(run.storedReportsWithoutTimings())
                .isEqualTo(run.directly(new Reports()).withoutTimings());
        assertThat(run.number("select sum(buffers_drained) from worker_stats where run_id = ?"))
                .isPositive();
        assertThat(run.number("select count(*) from cycles where run_id = ? and during_marking"))
                .isPositive();
        assertThat(run.number("select sum(young_cycles) from marking_stats where run_id = ?"))
                .isPositive();
        assertThat(run.number("select sum(dirty_cards) from card_stats where run_id = ? and scope = 'scan'"))
                .isPositive();
    }

    @Test
    void repeatedFramesAreIgnored() {
        TestRun run = TestRun.of(START, BEAT, BEAT, END);

        run.send(Stream.of(0, 1, 0, 1, 2, 2, 1, 3).map(run.frames::get).toList())
                .awaitState("ended");

        assertThat(run.get("/heartbeats").getList("")).hasSize(2);
        assertThat(run.get("/gaps").getList("")).isEmpty();
        assertThat(run.get("").getLong("events")).isEqualTo(4);
    }

    @Test
    void missingFramesBecomeAGap() {
        TestRun run = TestRun.of(START, BEAT, BEAT, BEAT, END);

        run.send(Stream.of(0, 3, 4).map(run.frames::get).toList()).awaitState("ended");

        assertThat(run.get("/gaps").getList("cause")).containsExactly("frames 1 to 2 are missing");
    }

    @Test
    void aLiveRunIsMarkedByACorruptFrameAndGoesOn() {
        TestRun run = TestRun.of(START, BEAT, BEAT, END);
        run.frames.get(1)[45] ^= 1;

        run.send().awaitState("ended");

        assertThat(run.get("").getString("error")).contains("frame 1", "checksum");
        assertThat(run.get("/gaps").getList("cause")).containsExactly("frame 1 is missing");
        assertThat(run.get("/heartbeats").getList("")).hasSize(1);
    }

    @Test
    void anExactRunFailsAtACorruptFrame() {
        TestRun run = TestRun.generated(1_000, 200_000);
        run.frames.set(1, Arrays.copyOf(run.frames.get(1), 100));

        run.send().awaitState("failed");

        assertThat(run.get("").getString("error")).contains("checksum");
    }

    @Test
    void nonsenseFailsOnlyItsOwnRun() {
        TestRun.sendRecords("no run id", List.of(new byte[] {1}));
        TestRun.sendRecords(null, Arrays.asList(new byte[0], null));
        TestRun senseless = TestRun.of(START, BEAT, sink -> sink.allocated(1, 99, 0, 16, 0), BEAT)
                .send();
        TestRun unstorable = TestRun.of(
                        sink -> sink.event(new RunStarted("far", RunStarted.Source.AGENT, Map.of(), Long.MAX_VALUE)),
                        BEAT)
                .send();
        TestRun healthy = TestRun.of(START, BEAT, END).send();

        assertThat(senseless.awaitState("failed").get("").getString("error")).startsWith("frame 2: ");
        assertThat(senseless.get("/heartbeats").getList("")).hasSize(1);
        assertThat(unstorable.awaitState("failed").get("").getString("error")).isNotEmpty();
        assertThat(healthy.awaitState("ended").get("").getString("error")).isNull();
        given().get("/q/health/ready").then().statusCode(200);
    }

    @Test
    void aRunThatIsStuckBehindItsQueueDelaysNoOtherAndLosesNothing() throws SQLException {
        TestRun large = TestRun.generated(10_000, 1_000_000);
        byte[] first = large.frames.get(0);
        large.send(List.of(first)).awaitRow("frames = 1");

        try (Connection holder = database.getConnection()) {
            holder.setAutoCommit(false);
            holder.createStatement().execute("select from runs where run_id = '" + large.id + "' for update");
            large.send(large.frames.subList(1, 2)).awaitRow("exists (select from pg_locks where not granted)");
            large.send(Collections.nCopies(RunFeed.MAX_QUEUED_BYTES / first.length + 1, first))
                    .send();
            TestRun.of(START, BEAT, END).send().awaitState("ended");
            holder.rollback();
        }

        assertThat(large.awaitState("ended").storedReportsWithoutTimings())
                .isEqualTo(large.directly(new Reports()).withoutTimings());
    }

    @Test
    void aRunThatLeftMemoryIsReplayedWithoutRepeatingHistory() {
        TestRun run = TestRun.generated(10_000, 1_000_000);
        int half = run.frames.size() / 2;
        run.send(run.frames.subList(0, half)).awaitRow("cycles > 0 and frames = " + half);

        workers.stop(run.id);
        run.send(run.frames.subList(half, run.frames.size())).awaitState("ended");

        assertThat(run.storedReportsWithoutTimings())
                .isEqualTo(run.directly(new Reports()).withoutTimings());
        assertThat(run.get("").getLong("events"))
                .isEqualTo(run.frames.stream()
                        .mapToLong(frame -> FrameHeader.of(frame).events())
                        .sum());
    }

    @Test
    void aDeletedRunStaysDeletedThoughItsFramesGoOn() {
        TestRun run = TestRun.of(START, BEAT, BEAT);
        run.send(run.frames.subList(0, 2)).awaitRow("frames = 2");

        given().delete(run.path("")).then().statusCode(204);
        run.send();
        TestRun.of(START, END).send().awaitState("ended");

        given().get(run.path("")).then().statusCode(404);
        assertThat(run.number("select count(*) from heartbeats where run_id = ?"))
                .isZero();
    }
}
