package io.shadowheap.service.ingest;

import io.shadowheap.engine.Engine;
import io.shadowheap.service.storage.Row;
import io.shadowheap.service.storage.Sql;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.zip.CRC32C;

/** The two latest checkpoints of each open run, in PostgreSQL. Every method needs a transaction. */
final class Checkpoints {
    private static final int KEPT = 2;

    /**
     * What goes with an engine's state.
     *
     * @param frames how many the engine had been given; all of their results are stored
     * @param nextOffset the run's later frames lie from here on, in that partition
     * @param recorder the recorder's own state
     */
    record Checkpoint(UUID runId, long frames, int partition, long nextOffset, String recorder) {
        /** Leaves out the place in the log, which is a hint that may be rewritten: frames are told by their numbers. */
        private long checksum() {
            var crc = new CRC32C();
            crc.update((runId + " " + frames + " " + recorder).getBytes(StandardCharsets.UTF_8));
            return crc.getValue();
        }
    }

    private Checkpoints() {}

    static void save(Checkpoint checkpoint, Engine engine) {
        UUID runId = checkpoint.runId;
        delete(runId, checkpoint.frames);
        Sql.update(
                "insert into ingest.checkpoints (run_id, frames, partition, next_offset, recorder, checksum) values (?, ?, ?, ?, ?, ?)",
                runId,
                checkpoint.frames,
                checkpoint.partition,
                checkpoint.nextOffset,
                checkpoint.recorder,
                checkpoint.checksum());
        int[] number = {0};
        engine.checkpoint(part -> Sql.update(
                "insert into ingest.checkpoint_parts (run_id, frames, number, bytes) values (?, ?, ?, ?)",
                runId,
                checkpoint.frames,
                number[0]++,
                part));
        numbers(runId).stream().skip(KEPT).forEach(frames -> delete(runId, frames));
    }

    /** Each checkpoint's count of frames, the latest first. */
    static List<Long> numbers(UUID runId) {
        return Sql.query("select frames from ingest.checkpoints where run_id = ? order by frames desc", runId).stream()
                .map(row -> row.get("frames", Long.class))
                .toList();
    }

    /** @throws IllegalStateException if it is gone, or fails its checksum */
    static Checkpoint read(UUID runId, long frames) {
        for (Row row : Sql.query("select * from ingest.checkpoints where run_id = ? and frames = ?", runId, frames)) {
            var checkpoint = new Checkpoint(
                    runId,
                    frames,
                    row.get("partition", Integer.class),
                    row.get("next_offset", Long.class),
                    row.get("recorder", String.class));
            if (checkpoint.checksum() == row.get("checksum", Long.class)) {
                return checkpoint;
            }
        }
        throw new IllegalStateException("the checkpoint's position fails its checksum");
    }

    static Optional<byte[]> part(UUID runId, long frames, int number) {
        return Sql.query(
                        "select bytes from ingest.checkpoint_parts where run_id = ? and frames = ? and number = ?",
                        runId,
                        frames,
                        number)
                .stream()
                .findFirst()
                .map(row -> row.get("bytes", byte[].class));
    }

    static int delete(UUID runId, long frames) {
        return Sql.update("delete from ingest.checkpoints where run_id = ? and frames = ?", runId, frames);
    }

    static void deleteAll(UUID runId) {
        Sql.update("delete from ingest.checkpoints where run_id = ?", runId);
    }

    static void rewind(int partition) {
        Sql.update("update ingest.checkpoints set next_offset = 0 where partition = ?", partition);
    }
}
