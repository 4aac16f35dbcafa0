package io.shadowheap.service.imports;

import io.shadowheap.events.frame.FrameHeader;
import io.shadowheap.service.history.Run;
import io.shadowheap.service.history.RunState;
import io.shadowheap.service.http.Problem;
import io.shadowheap.service.storage.Sql;
import io.smallrye.reactive.messaging.MutinyEmitter;
import io.smallrye.reactive.messaging.kafka.Record;
import jakarta.ws.rs.core.Response.Status;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One import, on its way through Kafka. Closing it deletes the run, unless it was finished. */
final class ImportedRun implements FileImport.Destination<Run>, AutoCloseable {
    /** Keeps what is waiting in Kafka well within the topic's retention, however large the import. */
    private static final int MAX_FRAMES_AHEAD = 1024;

    /** Kafka's own limit is a megabyte for the whole record. */
    private static final int MAX_FRAME_BYTES = 1_040_000;

    private static final int FRAMES_BETWEEN_LOOKS = 64;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(10);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(250);

    private final Imports imports;
    private final MutinyEmitter<Record<String, byte[]>> topic;
    private final BooleanSupplier givenUp;
    private @Nullable UUID runId;
    private long frames;

    /** @param givenUp whether the client no longer wants the run */
    ImportedRun(Imports imports, MutinyEmitter<Record<String, byte[]>> topic, BooleanSupplier givenUp) {
        this.givenUp = givenUp;
        this.imports = imports;
        this.topic = topic;
    }

    @Override
    public void send(byte[] frame) {
        FrameHeader header = FrameHeader.of(frame);
        if (runId == null) {
            imports.begin(header.runId());
            runId = header.runId();
        }
        if (!header.runId().equals(runId) || header.sequence() != frames) {
            throw new RefusedRunException("frame " + frames + " of run " + runId + " is missing");
        } else if (frame.length > MAX_FRAME_BYTES) {
            throw new RefusedRunException("frame " + frames + " is larger than " + MAX_FRAME_BYTES + " bytes");
        }
        topic.sendAndAwait(Record.of(runId.toString(), frame));
        if (++frames % FRAMES_BETWEEN_LOOKS == 0) {
            awaitProcessed(runId, frames - MAX_FRAMES_AHEAD);
        }
    }

    @Override
    public Run finish() {
        if (runId == null) {
            throw new RefusedRunException("there are no frames");
        }
        Run run = awaitProcessed(runId, frames);
        if (run.state != RunState.ENDED) {
            throw new RefusedRunException("the frames stop before the end of the run");
        }
        imports.keep(runId);
        return run;
    }

    @Override
    public void close() {
        if (runId != null) {
            imports.discard(runId);
        }
    }

    private Run awaitProcessed(UUID runId, long frames) {
        for (long pauseNanos = FIRST_PAUSE.toNanos(); ; pauseNanos += FIRST_PAUSE.toNanos()) {
            Run run = Sql.inTransaction(() -> Run.<Run>findByIdOptional(runId))
                    .orElseThrow(() ->
                            new Problem(Status.SERVICE_UNAVAILABLE, "the run was deleted, or the service is stopping"));
            if (givenUp.getAsBoolean()) {
                throw Problem.badRequest("the client has gone");
            } else if (run.error != null) {
                throw new RefusedRunException(run.error);
            } else if (run.frames >= frames || run.state.isOver()) {
                return run;
            }
            LockSupport.parkNanos(Math.min(pauseNanos, LONGEST_PAUSE.toNanos()));
        }
    }
}
