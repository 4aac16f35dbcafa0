package io.shadowheap.service.history;

import io.shadowheap.engine.report.Verdict;
import io.shadowheap.engine.whatif.Evidence;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.service.history.Observations.Stored;
import io.shadowheap.service.storage.Row;
import io.shadowheap.service.storage.Sql;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Gathers what a what-if needs from a run's history. */
final class StoredEvidence {
    /** Narrows a query of cycles to a stretch of time, by their index. */
    private static final String CYCLES_BETWEEN = """
            cycle_no between (select cycle_no from cycles where run_id = ? and end_micros >= ? order by end_micros limit 1)
                and (select cycle_no from cycles where run_id = ? and end_micros <= ? order by end_micros desc limit 1)
            """;

    private StoredEvidence() {}

    static Evidence of(Run run, TimeRange.Micros asked) {
        long afterGaps = Observations.latest(Observations.GAPS, run.id, asked, 1).stream()
                .mapToLong(gap -> gap.micros() + 1)
                .findFirst()
                .orElse(asked.from());
        List<Stored<JvmCollection>> collections = Observations.latest(
                Observations.COLLECTIONS,
                run.id,
                new TimeRange.Micros(afterGaps, asked.to()),
                Evidence.MAX_COLLECTIONS);
        var range = new TimeRange.Micros(
                collections.size() == Evidence.MAX_COLLECTIONS
                        ? collections.get(0).micros()
                        : afterGaps,
                asked.to());
        return new Evidence(
                Objects.requireNonNullElse(Summaries.jvm(run), JvmDescribed.UNKNOWN),
                collections.stream().map(Stored::event).toList(),
                Observations.latest(Observations.WALKS, run.id, range, Evidence.MAX_WALKS).stream()
                        .map(walk -> new Evidence.Walk(walk.micros(), walk.event()))
                        .toList(),
                markings(run, range),
                Stream.concat(
                                heartbeats(run, range, "asc", Evidence.FIRST_HEARTBEATS),
                                heartbeats(run, range, "desc", 1))
                        .toList(),
                edenRates(run, range),
                SiteTotals.of(run.id).sites(),
                Analyses.verdict(run.id).map(Verdict::state).orElse("").equals(Verdict.LEAKING));
    }

    private static Stream<Evidence.Beat> heartbeats(Run run, TimeRange.Micros range, String order, int limit) {
        return Observations.HEARTBEATS
                .select(
                        "run_id = ? and micros between ? and ? order by micros " + order + " limit " + limit,
                        run.id,
                        range.from(),
                        range.to())
                .stream()
                .map(row -> new Evidence.Beat(row.get("micros", Long.class), Observations.HEARTBEATS.recordOf(row)));
    }

    private static List<Evidence.Marking> markings(Run run, TimeRange.Micros range) {
        String select = "select start_micros, live_bytes from cycles where kind in ('mark', 'full') and cause = 'walk'";
        return latestCycles(select, run, range, Evidence.MAX_WALKS)
                .map(row ->
                        new Evidence.Marking(row.get("start_micros", Long.class), row.get("live_bytes", Long.class)))
                .sorted(Comparator.comparingLong(Evidence.Marking::micros))
                .toList();
    }

    private static List<List<Double>> edenRates(Run run, TimeRange.Micros range) {
        String select = """
                select predictions_last_rate[1:cardinality(array_positions(predictions_group, 'eden'))] as rates
                from packed.cycle_reports where predictions_age is not null and evacuation_basis = 'samples'
                """;
        return latestCycles(select, run, range, Evidence.MAX_EDEN_RATES)
                .map(row -> ((List<?>) row.get("rates", List.class))
                        .stream().map(Double.class::cast).toList())
                .toList();
    }

    private static Stream<Row> latestCycles(String select, Run run, TimeRange.Micros range, int limit) {
        return Sql.query(
                select + " and run_id = ? and " + CYCLES_BETWEEN + " order by cycle_no desc limit ?",
                run.id,
                run.id,
                range.from(),
                run.id,
                range.to(),
                limit)
                .stream();
    }
}
