package io.shadowheap.service.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.shadowheap.engine.Reports;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.RunSummary;
import io.shadowheap.engine.report.SiteStats;
import io.shadowheap.engine.report.SummaryCollector;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.Notice;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import io.shadowheap.events.SiteDefined;
import io.shadowheap.events.StackFrame;
import io.shadowheap.service.TestRun;
import io.shadowheap.service.storage.Sql;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

@QuarkusTest
class HistoryTest {
    private static final String AWKWARD = "a\"b\\c,{d}\t'e'\r\n\\N NULL é😀";

    @Test
    void everyFieldOfEveryReportComesBack() {
        TestRun run = TestRun.generated(10_000, 1_000_000);
        Reports reports = run.directly(new Reports());
        var recorder = new RunRecorder(run.id);
        reports.cycles.forEach(recorder::cycle);
        recorder.sites(reports.cycles.size(), reports.sites);

        recorder.store(() -> {}, stored -> {});

        assertThat(reports.cycles).extracting(CycleReport::kind).contains("young", "mark");
        for (CycleReport report : reports.cycles) {
            assertThat(run.read("/cycles/" + report.cycleNo(), CycleReport.class))
                    .isEqualTo(report);
        }
        assertThat(run.read("/sites", SiteStats[].class))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(reports.sites);
        assertThat(run.number("select sum(live_bytes) from class_liveness where run_id = ? and cycle_no = "
                        + reports.last().cycleNo()))
                .isEqualTo(reports.last().heap().liveBytes());
        for (String view : List.of(
                "cycle_phases",
                "root_stats",
                "region_liveness",
                "survivor_predictions",
                "card_spreads",
                "card_sources",
                "site_survival")) {
            assertThat(run.number("select count(v) from " + view + " v where run_id = ?"))
                    .as(view)
                    .isPositive();
        }
    }

    @Test
    void everyPackedFigureHasAView() {
        assertThat(names("""
                select table_name || '.' || column_name as name from information_schema.columns
                where table_schema = 'packed' and column_name not in (select column_name from information_schema.columns where table_name = 'cycles')
                    and table_name <> 'timelines' -- Roll-ups, for charts, of figures that have their views.
                    and column_name not in ('heap_objects', 'heap_bytes', 'heap_live_objects')
                except select table_name || '.' || column_name from information_schema.view_column_usage""")).isEmpty();
    }

    @Test
    void everyTableViewAndColumnHasAComment() {
        assertThat(names("""
                select relname || '.' || attname as name from pg_class c join pg_attribute on attrelid = c.oid
                where relnamespace = 'public'::regnamespace and relkind in ('r', 'v') and attnum > 0
                    and relname <> 'flyway_schema_history'
                    and (col_description(c.oid, attnum) is null or obj_description(c.oid, 'pg_class') is null)""")).isEmpty();
    }

    @Test
    void theSummaryIsTheEnginesOwnAndTextStaysText() {
        TestRun run = TestRun.of(sink -> {
                    sink.event(new RunStarted(
                            AWKWARD, RunStarted.Source.EXACT, Map.of("pod", AWKWARD + "\0"), 1_700_000_000_000L));
                    sink.event(ClassDefined.of(1, AWKWARD, ClassDefined.Kind.INSTANCE));
                    sink.event(new SiteDefined(1, List.of(new StackFrame(AWKWARD, "m", 3))));
                    sink.allocated(1, 1, 1, 16, 0);
                    sink.root(1, RootKind.UNKNOWN, 1, 0, -1);
                    sink.event(youngCollection(4));
                    sink.event(new Notice(Notice.Kind.PARTIAL, AWKWARD));
                    sink.event(new RunEnded());
                })
                .send()
                .awaitState("ended");

        assertThat(run.read("/summary", RunSummary.class))
                .usingRecursiveComparison()
                .ignoringFields("phases.millis")
                .isEqualTo(run.directly(new SummaryCollector()).summary());
        assertThat(run.read("/collections", JvmCollection[].class)).containsExactly(youngCollection(4));
        assertThat(run.get("").getString("labels.pod")).startsWith(AWKWARD);
        assertThat(run.get("/cycles").getList("partial")).containsOnly(true);
        assertThat(run.number("select count(*) from class_liveness where run_id = ? and partial"))
                .isPositive();
    }

    @Test
    void aLongRunKeepsEveryCycleButItsDetailOnlyOnceAMinute() {
        int seconds = DetailPolicy.FIRST_CYCLES + 180;
        TestRun run = TestRun.of(sink -> {
                    sink.event(new RunStarted("long", RunStarted.Source.GC_LOG, Map.of(), null));
                    for (int second = 0; second < seconds; second++) {
                        sink.clock(TimeUnit.SECONDS.toMicros(second));
                        sink.event(youngCollection(second));
                    }
                    sink.event(new RunEnded());
                })
                .send()
                .awaitState("ended");

        assertThat(run.number("select count(*) from evacuation_stats where run_id = ?"))
                .isEqualTo(seconds);
        assertThat(run.number("select count(*) from cycles where run_id = ? and detailed"))
                .isEqualTo(DetailPolicy.FIRST_CYCLES + 3);
        assertThat(run.number("select count(distinct cycle_no) from survivor_predictions where run_id = ?"))
                .isEqualTo(DetailPolicy.FIRST_CYCLES + 3);
        assertThat(run.get("/predictor").getList("")).isNotEmpty();
    }

    private static JvmCollection youngCollection(long id) {
        return new JvmCollection(
                id,
                JvmCollection.Kind.YOUNG,
                "G1New",
                AWKWARD,
                0,
                2.5,
                2.25,
                2.25,
                new JvmCollection.Occupancy(9 << 20, null, 8L << 20, 0L, 1L << 20, null),
                new JvmCollection.Occupancy(2 << 20, null, 0L, 1L << 20, 1L << 20, null),
                15,
                false,
                List.of(1L << 20),
                List.of(new JvmCollection.Phase(AWKWARD, 0, false, 2.25)),
                List.of(new JvmCollection.References(ClassDefined.Kind.WEAK_REFERENCE, 3)));
    }

    private static List<String> names(String query) {
        return Sql.inTransaction(() -> Sql.query(query)).stream()
                .map(row -> row.get("name", String.class))
                .toList();
    }
}
