package io.shadowheap.service.history;

import io.shadowheap.engine.report.SiteStats;
import io.shadowheap.service.storage.RecordTable;
import io.shadowheap.service.storage.Sql;
import java.util.List;
import java.util.UUID;

/** A run's allocation sites, with their totals as of one cycle. Later totals replace earlier ones. */
public record SiteTotals(UUID runId, long cycleNo, long micros, List<SiteStats> sites) {
    private static final RecordTable<SiteTotals> TABLE = new RecordTable<>("packed.site_totals", SiteTotals.class);

    public static SiteTotals of(UUID runId) {
        return TABLE.select("run_id = ?", runId).stream()
                .map(TABLE::recordOf)
                .findFirst()
                .orElse(new SiteTotals(runId, 0, 0, List.of()));
    }

    void store() {
        Sql.update("delete from " + TABLE.name() + " where run_id = ?", runId);
        TABLE.insert(List.of(TABLE.rowOf(this)));
    }
}
