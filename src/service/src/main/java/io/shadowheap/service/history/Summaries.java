package io.shadowheap.service.history;

import io.shadowheap.engine.report.RunSummary;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.Notice;
import io.shadowheap.service.storage.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a run's summary from its history. */
final class Summaries {
    private Summaries() {}

    static RunSummary of(Run run) {
        RunSummary.Marking marking = CycleReports.lastMarking(run)
                .map(report ->
                        new RunSummary.Marking(report.heap(), report.classes(), report.regions(), report.phases()))
                .orElse(null);
        return RunSummary.of(
                run.name,
                notices(run),
                jvm(run),
                marking,
                Analyses.latest(run.id),
                Analyses.verdict(run.id).orElse(null),
                SiteTotals.of(run.id).sites(),
                collections(run));
    }

    private static List<Notice> notices(Run run) {
        return Observations.NOTICES.select("run_id = ? order by event_no", run.id).stream()
                .map(Observations.NOTICES::recordOf)
                .toList();
    }

    static @Nullable JvmDescribed jvm(Run run) {
        return Observations.DESCRIPTIONS.select("run_id = ? order by event_no desc limit 1", run.id).stream()
                .map(Observations.DESCRIPTIONS::recordOf)
                .findFirst()
                .orElse(null);
    }

    private static List<RunSummary.CollectionRow> collections(Run run) {
        return Sql.query("""
                        select * from (
                            select event_no, id, kind, cause, pause_millis from jvm_collections
                            where run_id = ? order by event_no desc limit ?
                        ) latest order by event_no
                        """, run.id, RunSummary.MAX_COLLECTIONS).stream()
                .map(row -> new RunSummary.CollectionRow(
                        row.get("id", Long.class),
                        row.get("kind", String.class),
                        row.find("cause", String.class),
                        row.get("pause_millis", Double.class)))
                .toList();
    }
}
