package io.shadowheap.cli;

import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.frame.FrameFile;
import io.shadowheap.events.frame.FrameReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A JVM under the agent, whose frames come through a file to an engine in this process. */
final class ObservedProgram implements AutoCloseable {
    private static final long POLL_MILLIS = 100;
    private static final long STOP_SECONDS = 10;

    private final Path frames;
    private final Process process;
    private final Thread cleanUp = new Thread(this::stop);

    /** @param program {@code java} and its arguments */
    ObservedProgram(ProcessBuilder program, Path agentJar, String agentOptions) throws IOException {
        frames = Files.createTempFile("shadowheap", ".frames");
        var command = new ArrayList<>(program.command());
        command.add(1, "-javaagent:" + agentJar + "=" + agentOptions + ",file=" + frames);
        try {
            process = program.command(command).start();
        } catch (IOException e) {
            Files.delete(frames);
            throw CommandFailure.badInput(CommandFailure.describe(e));
        }
        Runtime.getRuntime().addShutdownHook(cleanUp);
    }

    InputStream output() {
        return process.getInputStream();
    }

    /** Reports until the last frame, and returns the exit code; or until there is enough, and returns none. */
    OptionalInt follow(ReportSink reports, BooleanSupplier enough) throws IOException, InterruptedException {
        var reader = new FrameReader();
        try (var engine = new Engine(EngineSettings.defaults(), reports);
                FileChannel file = FileChannel.open(frames)) {
            InputStream in = Channels.newInputStream(file);
            for (boolean ended = false; !enough.getAsBoolean(); ) {
                long start = file.position();
                byte[] frame = FrameFile.read(in);
                if (frame != null) {
                    reader.read(frame, engine);
                } else if (ended) {
                    if (!engine.hasEnded()) {
                        engine.event(new RunEnded()); // The JVM was killed, and its last walk still counts.
                    }
                    return OptionalInt.of(process.exitValue());
                } else {
                    file.position(start);
                    ended = process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS);
                }
            }
        }
        return OptionalInt.empty();
    }

    @Override
    public void close() {
        stop();
        Runtime.getRuntime().removeShutdownHook(cleanUp);
    }

    private void stop() {
        process.destroy();
        process.onExit()
                .completeOnTimeout(process, STOP_SECONDS, TimeUnit.SECONDS)
                .join()
                .destroyForcibly();
        frames.toFile().delete();
    }
}
