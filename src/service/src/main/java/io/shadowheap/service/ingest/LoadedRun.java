package io.shadowheap.service.ingest;

import io.quarkus.logging.Log;
import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.service.history.RunRecorder;
import io.shadowheap.service.ingest.Checkpoints.Checkpoint;
import io.shadowheap.service.storage.Sql;
import java.util.Iterator;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * A run's engine, from its latest sound checkpoint, or else fresh.
 *
 * @param frames how many the engine has been given
 * @param nextOffset no later frame lies before this
 */
record LoadedRun(Engine engine, long frames, long nextOffset) {
    static LoadedRun load(
            UUID runId, Lease lease, EngineSettings settings, RunRecorder recorder, BooleanSupplier stopped) {
        for (long frames : read(stopped, () -> Checkpoints.numbers(runId))) {
            try {
                Checkpoint checkpoint = read(stopped, () -> Checkpoints.read(runId, frames));
                Iterator<byte[]> parts = Stream.iterate(0, number -> number + 1)
                        .map(number -> read(stopped, () -> Checkpoints.part(runId, frames, number)))
                        .takeWhile(Optional::isPresent)
                        .map(Optional::orElseThrow)
                        .iterator();
                Engine engine = Engine.restore(settings, recorder, parts);
                recorder.restore(checkpoint.recorder());
                return new LoadedRun(
                        engine, frames, checkpoint.partition() == lease.partition() ? checkpoint.nextOffset() : 0);
            } catch (CancellationException e) {
                throw e;
            } catch (RuntimeException e) {
                Log.warnf("Dropping the checkpoint of run %s at frame %d: %s", runId, frames, e.getMessage());
                Patience.untilDone(
                        "drop a checkpoint", stopped, () -> lease.write(() -> Checkpoints.delete(runId, frames)));
            }
        }
        return new LoadedRun(new Engine(settings, recorder), 0, 0);
    }

    private static <T> T read(BooleanSupplier stopped, Callable<T> query) {
        return Patience.untilDone("read a checkpoint", stopped, () -> Sql.inTransaction(query));
    }
}
