package io.shadowheap.service.ingest;

import io.shadowheap.service.storage.Row;
import io.shadowheap.service.storage.Sql;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/**
 * Where a run lies in the log, as PostgreSQL has it. A cursor outlives its run, so that late frames cannot bring a
 * deleted run back. Every method needs a transaction.
 *
 * @param lastOffset the newest record that the consumer has seen
 * @param doneOffset the newest record whose results are stored, or -1
 * @param closed whether the run has ended, failed or been deleted
 */
record Cursor(UUID runId, int partition, long firstOffset, long lastOffset, long doneOffset, boolean closed) {
    /** Notes that records of a run lie between two offsets. A run that turns up elsewhere starts afresh there. */
    static Cursor seen(UUID runId, int partition, long firstOffset, long lastOffset) {
        return of(Sql.query("""
                insert into ingest.cursors as known (run_id, partition, first_offset, last_offset) values (?, ?, ?, ?)
                on conflict (run_id) do update set
                    partition = excluded.partition,
                    first_offset = case when known.partition = excluded.partition
                        then least(known.first_offset, excluded.first_offset) else excluded.first_offset end,
                    done_offset = case when known.partition = excluded.partition then known.done_offset else -1 end,
                    last_offset = excluded.last_offset
                returning *""", runId, partition, firstOffset, lastOffset).get(0));
    }

    /** The runs with records whose results are not stored. */
    static List<Cursor> unfinished(Collection<Integer> partitions) {
        Object numbers = partitions.stream().mapToInt(Integer::intValue).toArray();
        return Sql.query(
                        "select * from ingest.cursors where not closed and done_offset < last_offset and partition = any(?)",
                        numbers)
                .stream()
                .map(Cursor::of)
                .toList();
    }

    /** Returns false, and changes nothing, if the cursor is closed. */
    static boolean advance(UUID runId, long doneOffset, boolean close) {
        return Sql.update(
                        "update ingest.cursors set done_offset = ?, closed = ? where run_id = ? and not closed",
                        doneOffset,
                        close,
                        runId)
                == 1;
    }

    /** Forgets a partition's offsets, for a log that has begun anew. */
    static void rewind(int partition) {
        Sql.update(
                "update ingest.cursors set first_offset = 0, last_offset = -1, done_offset = -1 where partition = ? and not closed",
                partition);
    }

    static void close(UUID runId) {
        Sql.update("""
                insert into ingest.cursors (run_id, partition, first_offset, last_offset, closed) values (?, -1, 0, 0, true)
                on conflict (run_id) do update set closed = true""", runId);
    }

    static boolean exists(UUID runId) {
        return !Sql.query("select from ingest.cursors where run_id = ?", runId).isEmpty();
    }

    private static Cursor of(Row row) {
        return new Cursor(
                row.get("run_id", UUID.class),
                row.get("partition", Integer.class),
                row.get("first_offset", Long.class),
                row.get("last_offset", Long.class),
                row.get("done_offset", Long.class),
                row.get("closed", Boolean.class));
    }
}
