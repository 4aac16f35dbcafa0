package io.shadowheap.service.timeline;

import io.shadowheap.service.storage.Row;
import io.shadowheap.service.storage.Sql;
import java.util.UUID;

/** Timelines in PostgreSQL, such that a chart reads about as much whatever its range and the length of its run. */
public final class TimelineStore {
    /*
     * Each level holds the run in tiles, four times as long and as coarse as those of the level below. A batch is
     * appended to level 0 as it is. Once the run has moved past a tile, its pieces are merged into one "folded" row, and a
     * coarser copy becomes a piece of the level above. So a level, with the unfolded pieces below it, holds each value
     * exactly once, late ones too, and no row is ever updated.
     *
     *   level    0       1       2       3      ...   10
     *   bucket   66 ms   4.2 s   17 s    67 s         13 days
     *   tile     134 s   9 min   36 min  2.4 h        4.5 years
     */
    private static final int TOP_LEVEL = 10;

    private TimelineStore() {}

    /** In the current transaction, which must hold the run's lock. */
    public static void append(UUID runId, Timeline batch, long nowMicros) {
        if (batch.isEmpty()) {
            return;
        }
        insert(runId, 0, batch, false);
        for (int level = 0; level < TOP_LEVEL && fold(runId, level, nowMicros); ) {
            level++;
        }
    }

    public static Chart chart(UUID runId, long fromMicros, long toMicros, int points) {
        int shift = Timeline.shiftFor(fromMicros, toMicros, points);
        int level = TOP_LEVEL;
        while (bucketShift(level) > shift) {
            level--;
        }
        var chart = new ChartBuilder(fromMicros, toMicros, shift);
        long from = tileStart(level, chart.fromMicros());
        for (Row row : Sql.query("""
                select buckets from packed.timelines
                where run_id = ? and folded and level = ? and start_micros >= ? and start_micros < ?
                union all
                select buckets from packed.timelines
                where run_id = ? and not folded and level <= ? and start_micros >= ? and start_micros < ?""", runId, level, from, chart.toMicros(), runId, level, from, chart.toMicros())) {
            Timeline.decode(row.get("buckets", byte[].class), chart);
        }
        return chart.build();
    }

    /** Returns whether there was anything to fold. */
    private static boolean fold(UUID runId, int level, long nowMicros) {
        var merged = new Timeline(bucketShift(level));
        var pieces = Sql.query(
                "delete from packed.timelines where run_id = ? and not folded and level = ? and start_micros < ?"
                        + " returning buckets",
                runId,
                level,
                tileStart(level, nowMicros));
        pieces.forEach(row -> Timeline.decode(row.get("buckets", byte[].class), merged::add));
        var coarser = new Timeline(bucketShift(level + 1));
        merged.forEach(coarser::add);
        insert(runId, level, merged, true);
        insert(runId, level + 1, coarser, false);
        return !pieces.isEmpty();
    }

    private static void insert(UUID runId, int level, Timeline timeline, boolean folded) {
        timeline.tiles(tileShift(level))
                .forEach((start, tile) -> Sql.update(
                        "insert into packed.timelines (run_id, folded, level, start_micros, buckets) values (?, ?, ?, ?, ?)",
                        runId,
                        folded,
                        level,
                        start,
                        tile.encode()));
    }

    private static int bucketShift(int level) {
        return level == 0 ? Timeline.FINEST_SHIFT : 20 + 2 * level;
    }

    private static int tileShift(int level) {
        return 27 + 2 * level;
    }

    private static long tileStart(int level, long micros) {
        return micros >> tileShift(level) << tileShift(level);
    }
}
