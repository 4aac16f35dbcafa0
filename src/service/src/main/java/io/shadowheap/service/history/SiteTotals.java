package io.shadowheap.service.history;

import io.shadowheap.engine.report.SiteStats;
import io.shadowheap.service.storage.RecordTable;
import io.shadowheap.service.storage.Row;
import io.shadowheap.service.storage.Sql;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A run's allocation sites, with their totals as of one cycle. Later totals replace earlier ones. */
public record SiteTotals(UUID runId, long cycleNo, long micros, List<SiteStats> sites) {
    private static final RecordTable<SiteTotals> TABLE = new RecordTable<>("packed.site_totals", SiteTotals.class);

    /** Reading thousands of stacks takes most of a request's time, and a page asks for the same ones again and again. */
    private static final AtomicReference<@Nullable Version> LAST_READ = new AtomicReference<>();

    /** @param writer the transaction that stored the row */
    private record Version(String writer, SiteTotals totals) {}

    public static SiteTotals of(UUID runId) {
        List<Row> rows = Sql.query("select xmin::text as writer from " + TABLE.name() + " where run_id = ?", runId);
        String writer = rows.isEmpty() ? "" : rows.get(0).get("writer", String.class);
        Version last = LAST_READ.get();
        if (last != null && last.totals.runId.equals(runId) && last.writer.equals(writer)) {
            return last.totals;
        }
        SiteTotals totals = TABLE.select("run_id = ?", runId).stream()
                .map(TABLE::recordOf)
                .findFirst()
                .orElse(new SiteTotals(runId, 0, 0, List.of()));
        LAST_READ.set(new Version(writer, totals));
        return totals;
    }

    void store() {
        Sql.update("delete from " + TABLE.name() + " where run_id = ?", runId);
        TABLE.insert(List.of(TABLE.rowOf(this)));
    }
}
