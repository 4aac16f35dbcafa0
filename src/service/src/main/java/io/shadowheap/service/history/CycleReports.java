package io.shadowheap.service.history;

import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.service.storage.RecordTable;
import io.shadowheap.service.storage.Row;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Whole cycle reports, one row each. The SQL views of phases, workers, regions and the rest unpack these rows. */
final class CycleReports {
    private static final RecordTable<CycleReport> TABLE = new RecordTable<>("packed.cycle_reports", CycleReport.class);
    private static final String CLASSES = "classes";
    private static final String REGION_INDEXES = "regions_index";
    private static final String CLASS_NAMES = "classes_name";

    /** These are stored less the live figure beside them. That is mostly zero, which compresses to nothing. */
    private static final Map<String, String> LIVE_COLUMN_BY_EXCESS = Map.of(
            "classes_objects", "classes_live_objects",
            "classes_bytes", "classes_live_bytes",
            "regions_used_bytes", "regions_live_bytes",
            "regions_previous_live_bytes", "regions_live_bytes");

    private CycleReports() {}

    static Row pack(UUID runId, long cycleNo, CycleReport report, ClassNames names) {
        Row row = TABLE.rowOf(report)
                .with("run_id", runId)
                .with("cycle_no", cycleNo)
                .withEach(CLASS_NAMES, name -> names.number((String) name));
        row.sortList(CLASSES, Comparator.comparing(index -> row.get(CLASS_NAMES, index, Integer.class)));
        shiftByOthers(row, -1);
        shiftByPlace(row, -1);
        return row;
    }

    private static void shiftByOthers(Row row, int sign) {
        LIVE_COLUMN_BY_EXCESS.forEach((excess, live) ->
                row.plusEach(excess, index -> sign * row.get(live, index, Long.class)));
        row.plusEach(
                "regions_start",
                index -> sign
                        * row.get("heap_region_bytes", Long.class)
                        * row.get(REGION_INDEXES, index, Integer.class));
    }

    /** These mostly count up by one. */
    private static void shiftByPlace(Row row, int sign) {
        row.plusEach(CLASS_NAMES, index -> sign * (index + 1L)).plusEach(REGION_INDEXES, index -> sign * (index + 1L));
    }

    static void insert(List<Row> packed) {
        TABLE.insert(packed);
    }

    static Optional<CycleReport> find(UUID runId, long cycleNo) {
        return find(runId, cycleNo, List.of());
    }

    /** @param omitted lists of the report to leave unread and empty */
    static Optional<CycleReport> find(UUID runId, long cycleNo, List<String> omitted) {
        return first(
                runId,
                TABLE.select(
                        column -> omitted.stream().noneMatch(list -> column.startsWith(list + "_")),
                        "run_id = ? and cycle_no = ?",
                        runId,
                        cycleNo));
    }

    static Optional<CycleReport> lastMarking(Run run) {
        return Optional.ofNullable(run.lastMarkingNo).flatMap(cycleNo -> find(run.id, cycleNo));
    }

    static Optional<CycleReport> lastWithPredictions(UUID runId) {
        return first(
                runId,
                TABLE.select("run_id = ? and predictions_age is not null order by cycle_no desc limit 1", runId));
    }

    private static Optional<CycleReport> first(UUID runId, List<Row> rows) {
        return rows.stream().findFirst().map(row -> {
            shiftByPlace(row, 1);
            shiftByOthers(row, 1);
            if (row.find(CLASS_NAMES, List.class) != null) {
                var names = new ClassNames(runId);
                row.withEach(CLASS_NAMES, number -> names.name((Integer) number));
            }
            row.sortList(
                    CLASSES,
                    Comparator.<Integer>comparingLong(index -> -row.get("classes_live_bytes", index, Long.class))
                            .thenComparing(index -> row.get(CLASS_NAMES, index, String.class)));
            return TABLE.recordOf(row);
        });
    }
}
