package io.shadowheap.service.history;

import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.HeapAnalysis.ClassPath;
import io.shadowheap.engine.report.HeapAnalysis.Holder;
import io.shadowheap.engine.report.HeapAnalysis.Retained;
import io.shadowheap.engine.report.HeapObject;
import io.shadowheap.engine.report.Suspect;
import io.shadowheap.engine.report.ThreadStack;
import io.shadowheap.engine.report.Verdict;
import io.shadowheap.service.json.Json;
import io.shadowheap.service.storage.RecordTable;
import io.shadowheap.service.storage.Row;
import io.shadowheap.service.storage.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The analyses of a run's markings. Each keeps its suspects and its {@link Outline}. The dominator tree and the
 * {@link Details} are kept for every dump, and otherwise for the latest analysis alone.
 */
public final class Analyses {
    private static final int CLASSES_IN_OUTLINE = 300;
    private static final List<String> NUMBERED_COLUMNS = List.of("holders_path", "classes_name");

    private static final RecordTable<Outline> OUTLINES = new RecordTable<>("packed.analysis_outlines", Outline.class);
    private static final RecordTable<Details> DETAILS = new RecordTable<>("packed.analysis_details", Details.class);
    private static final RecordTable<Suspect> SUSPECTS = new RecordTable<>("leak_suspects", Suspect.class);
    private static final RecordTable<HeapObject> OBJECTS = new RecordTable<>("dominators", HeapObject.class);
    private static final RecordTable<Verdict> VERDICTS = new RecordTable<>("verdicts", Verdict.class);

    public record Outline(
            long cycleNo, long micros, double millis, long liveBytes, List<Holder> holders, List<ClassSize> classes) {}

    public record Reading(long cycleNo, long micros, long heldBytes) {}

    public record ClassSize(String name, long retainedBytes) {}

    public record Details(
            List<Retained> classes,
            List<Retained> packages,
            List<Retained> loaders,
            List<ClassPath> paths,
            List<ThreadStack> threads) {}

    private Analyses() {}

    /** @param detailed whether its details are wanted, which they are not if a later analysis would replace them at once */
    static void insert(Run run, long cycleNo, HeapAnalysis analysis, boolean detailed, ClassNames names) {
        List<ClassSize> classes = analysis.classes().stream()
                .limit(CLASSES_IN_OUTLINE)
                .map(row -> new ClassSize(row.name(), row.retainedBytes()))
                .toList();
        Row outline = OUTLINES.rowOf(new Outline(
                cycleNo, analysis.micros(), analysis.millis(), analysis.liveBytes(), analysis.holders(), classes));
        NUMBERED_COLUMNS.forEach(column -> outline.withEach(column, text -> names.number((String) text)));
        OUTLINES.insert(List.of(outline.with("run_id", run.id)));
        insertRanked(SUSPECTS, run.id, cycleNo, analysis.suspects());

        boolean isDump = "dump".equals(run.source);
        if (detailed && !isDump) {
            Sql.update("delete from packed.analysis_details where run_id = ?", run.id);
            Sql.update("delete from dominators where run_id = ?", run.id);
        }
        if (detailed || isDump) {
            var details = new Details(
                    analysis.classes(), analysis.packages(), analysis.loaders(), analysis.paths(), analysis.threads());
            DETAILS.insert(List.of(DETAILS.rowOf(details).with("run_id", run.id).with("cycle_no", cycleNo)));
            insertRanked(OBJECTS, run.id, cycleNo, analysis.objects());
        }
    }

    private static <T extends Record> void insertRanked(RecordTable<T> table, UUID runId, long cycleNo, List<T> items) {
        List<Row> rows = new ArrayList<>();
        for (T item : items) {
            rows.add(table.rowOf(item)
                    .with("run_id", runId)
                    .with("cycle_no", cycleNo)
                    .with("rank", rows.size() + 1));
        }
        table.insert(rows);
    }

    static void replace(UUID runId, Verdict verdict) {
        Sql.update("delete from verdicts where run_id = ?", runId);
        VERDICTS.insert(List.of(VERDICTS.rowOf(verdict).with("run_id", runId)));
    }

    public static Optional<Verdict> verdict(UUID runId) {
        return select(VERDICTS, "run_id = ?", runId).stream().findFirst();
    }

    /** The number of the last marking, up to this cycle, that was analysed. */
    public static Optional<Long> lastUpTo(UUID runId, long cycleNo) {
        return Optional.ofNullable(Sql.query(
                        "select max(cycle_no) as last from packed.analysis_outlines where run_id = ? and cycle_no <= ?",
                        runId,
                        cycleNo)
                .get(0)
                .find("last", Long.class));
    }

    /** Of a marking that was analysed. */
    public static Outline outline(UUID runId, long cycleNo) {
        Row row = OUTLINES.select("run_id = ? and cycle_no = ?", runId, cycleNo).get(0);
        var names = new ClassNames(runId);
        NUMBERED_COLUMNS.forEach(column -> row.withEach(column, number -> names.name((Integer) number)));
        return OUTLINES.recordOf(row);
    }

    /** A holder's bytes at up to so many analyses, spread evenly over the run's cycles, where it was among the largest. */
    public static List<Reading> history(Run run, List<String> path, int points) {
        String query = """
                select distinct cycle_no, micros, holders_held_bytes[array_position(holders_path, number)] as held_bytes
                from packed.class_names
                cross join generate_series(1, ?) as point
                cross join lateral (
                    select * from packed.analysis_outlines
                    where run_id = class_names.run_id and cycle_no <= ceil(point * ?::float8)::bigint
                    order by cycle_no desc limit 1
                ) as outline
                where class_names.run_id = ? and name = ? and number = any (holders_path)
                order by cycle_no""";
        String name = Json.MAPPER
                .valueToTree(path.stream().map(Sql::storable).toList())
                .toString();
        return Sql.query(query, points, (double) run.cycles / points, run.id, name).stream()
                .map(row -> new Reading(
                        row.get("cycle_no", Long.class),
                        row.get("micros", Long.class),
                        row.get("held_bytes", Long.class)))
                .toList();
    }

    public static List<Suspect> suspects(UUID runId, long cycleNo) {
        return select(SUSPECTS, "run_id = ? and cycle_no = ? order by rank", runId, cycleNo);
    }

    /** The details as of a cycle: those of the last analysis up to it that still has them. */
    public static Optional<Details> details(UUID runId, long cycleNo) {
        return select(DETAILS, "run_id = ? and cycle_no <= ? order by cycle_no desc limit 1", runId, cycleNo).stream()
                .findFirst();
    }

    /** @param condition on the table {@code dominators}; the largest come first */
    public static List<HeapObject> objects(UUID runId, long cycleNo, String condition, Object... arguments) {
        List<Object> all = new ArrayList<>(List.of(runId, runId, cycleNo));
        all.addAll(List.of(arguments));
        return select(
                OBJECTS,
                "run_id = ? and cycle_no = (select max(cycle_no) from packed.analysis_details"
                        + " where run_id = ? and cycle_no <= ?) and " + condition + " order by rank",
                all.toArray());
    }

    /** By class name; of an earlier marking of a live run, only the largest. */
    static Map<String, Long> retainedBytes(UUID runId, long cycleNo) {
        Map<String, Long> byName = new HashMap<>();
        details(runId, cycleNo)
                .ifPresentOrElse(
                        details -> details.classes.forEach(row -> byName.put(row.name(), row.retainedBytes())),
                        () -> lastUpTo(runId, cycleNo)
                                .ifPresent(last -> outline(runId, last)
                                        .classes
                                        .forEach(row -> byName.put(row.name, row.retainedBytes))));
        return byName;
    }

    /** The latest analysis, with only the top level of its tree. */
    static @Nullable HeapAnalysis latest(UUID runId) {
        Long cycleNo = lastUpTo(runId, Long.MAX_VALUE).orElse(null);
        Details details = details(runId, Long.MAX_VALUE).orElse(null);
        if (cycleNo == null || details == null) {
            return null;
        }
        Outline outline = outline(runId, cycleNo);
        return new HeapAnalysis(
                cycleNo,
                outline.micros,
                outline.millis,
                outline.liveBytes,
                suspects(runId, cycleNo),
                outline.holders,
                details.classes,
                details.packages,
                details.loaders,
                details.paths,
                objects(runId, Long.MAX_VALUE, "dominator_id is null"),
                details.threads);
    }

    private static <T extends Record> List<T> select(RecordTable<T> table, String condition, Object... arguments) {
        return table.select(condition, arguments).stream().map(table::recordOf).toList();
    }
}
