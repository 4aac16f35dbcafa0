package io.shadowheap.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.shadowheap.events.frame.FrameFile;
import io.shadowheap.events.frame.FrameHeader;
import io.shadowheap.service.imports.FileImport;
import io.shadowheap.service.imports.RefusedRunException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Streams frames to the service in one request, so that it works on them while the rest are read. */
final class FrameUpload implements FileImport.Destination<JsonNode>, AutoCloseable {
    private static final int CHUNK_BYTES = 64 << 10;
    private static final long PROGRESS_MILLIS = 500;

    private final ServiceClient service;
    private final HttpURLConnection request;
    private @Nullable OutputStream body;
    private @Nullable UUID runId;
    private long frames;

    FrameUpload(ServiceClient service) {
        this.service = service;
        request = service.request("imports");
        request.setDoOutput(true);
        request.setChunkedStreamingMode(CHUNK_BYTES);
        request.setRequestProperty("Content-Type", FileImport.FRAMES_TYPE);
    }

    @Override
    public void send(byte[] frame) {
        try {
            if (body == null) {
                runId = FrameHeader.of(frame).runId();
                body = request.getOutputStream();
            }
            FrameFile.write(body, frame);
            frames++;
        } catch (IOException e) {
            throw service.unreachable(e);
        }
    }

    @Override
    public JsonNode finish() {
        body = null;
        ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor();
        try (var progress = new ProgressLine("Processing")) {
            if (Terminal.isError()) {
                watcher.scheduleWithFixedDelay(
                        () -> progress.accept(
                                service.get("runs/" + runId).path("frames").asDouble() / frames),
                        PROGRESS_MILLIS,
                        PROGRESS_MILLIS,
                        TimeUnit.MILLISECONDS);
            }
            return service.answer(request);
        } catch (CommandFailure e) {
            throw e.exitCode() == CommandFailure.BAD_INPUT ? new RefusedRunException(CommandFailure.describe(e)) : e;
        } finally {
            watcher.shutdownNow();
        }
    }

    /** Ends an unfinished upload, and waits until the service has thrown it away. */
    @Override
    public void close() {
        if (body != null) {
            try {
                request.getResponseCode();
            } catch (IOException ignored) {
                // The service also discards an import whose connection breaks.
            }
        }
    }
}
