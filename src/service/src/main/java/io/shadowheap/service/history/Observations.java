package io.shadowheap.service.history;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.shadowheap.events.DumpStarted;
import io.shadowheap.events.Gap;
import io.shadowheap.events.Heartbeat;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.JvmRegion;
import io.shadowheap.events.Notice;
import io.shadowheap.events.OldObjectSeen;
import io.shadowheap.events.WalkEnded;
import io.shadowheap.service.storage.RecordTable;
import io.shadowheap.service.storage.Row;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The events that are history in themselves, in a table for each kind. */
public final class Observations {
    static final RecordTable<JvmCollection> COLLECTIONS = new RecordTable<>("jvm_collections", JvmCollection.class);
    static final RecordTable<JvmDescribed> DESCRIPTIONS = new RecordTable<>("jvm_descriptions", JvmDescribed.class);
    static final RecordTable<JvmRegion> REGIONS = new RecordTable<>("jvm_regions", JvmRegion.class);
    static final RecordTable<OldObjectSeen> OLD_OBJECTS = new RecordTable<>("old_objects", OldObjectSeen.class);
    static final RecordTable<Heartbeat> HEARTBEATS = new RecordTable<>("heartbeats", Heartbeat.class);
    static final RecordTable<WalkEnded> WALKS = new RecordTable<>("walks", WalkEnded.class);
    static final RecordTable<DumpStarted> DUMPS = new RecordTable<>("dumps", DumpStarted.class);
    static final RecordTable<Gap> GAPS = new RecordTable<>("gaps", Gap.class);
    static final RecordTable<Notice> NOTICES = new RecordTable<>("notices", Notice.class);

    static final List<RecordTable<?>> TABLES =
            List.of(COLLECTIONS, DESCRIPTIONS, REGIONS, OLD_OBJECTS, HEARTBEATS, WALKS, DUMPS, GAPS, NOTICES);

    /** An event on its way to its table. */
    record Pending(long micros, Record event) {}

    /** A stored event, as REST shows it. */
    public record Stored<T>(
            long eventNo,
            long micros,
            @Nullable Instant at,
            @JsonUnwrapped T event) {}

    private Observations() {}

    static void insert(Run run, List<Pending> events) {
        for (RecordTable<?> table : TABLES) {
            List<Row> rows = new ArrayList<>();
            long eventNo = run.observations;
            for (Pending pending : events) {
                eventNo++;
                if (table.type().isInstance(pending.event)) {
                    rows.add(table.rowOf(pending.event)
                            .with("run_id", run.id)
                            .with("event_no", eventNo)
                            .with("micros", pending.micros)
                            .with("at", run.timeAt(pending.micros)));
                }
            }
            table.insert(rows);
        }
        run.observations += events.size();
    }

    /** The latest events of a stretch of the stream's time, in their order. */
    static <T extends Record> List<Stored<T>> latest(
            RecordTable<T> table, UUID runId, TimeRange.Micros range, int limit) {
        List<Stored<T>> events = new ArrayList<>(stored(
                table,
                table.select(
                        "run_id = ? and micros between ? and ? order by micros desc, event_no desc limit ?",
                        runId,
                        range.from(),
                        range.to(),
                        limit)));
        Collections.reverse(events);
        return events;
    }

    static <T extends Record> List<Stored<T>> select(RecordTable<T> table, UUID runId, Selection.Numbers numbers) {
        return stored(
                table,
                table.select(
                        "run_id = ? and event_no between ? and ? order by event_no " + numbers.direction() + " limit ?",
                        runId,
                        numbers.first(),
                        numbers.last(),
                        numbers.limit()));
    }

    private static <T extends Record> List<Stored<T>> stored(RecordTable<T> table, List<Row> rows) {
        return rows.stream()
                .map(row -> new Stored<>(
                        row.get("event_no", Long.class),
                        row.get("micros", Long.class),
                        row.find("at", Instant.class),
                        table.recordOf(row)))
                .toList();
    }
}
