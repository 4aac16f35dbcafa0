package io.shadowheap.cli;

import io.shadowheap.events.frame.CorruptFrameException;
import io.shadowheap.events.frame.FrameFile;
import io.shadowheap.events.frame.FrameReader;
import io.shadowheap.formats.jsonl.JsonLinesWriter;
import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "frames", description = "Prints all that a run has sent, one event to a line of JSON.")
final class FramesCommand implements Callable<Integer> {
    @Parameters(paramLabel = "RUN|FILE", description = "A run's id or name, or a file that the agent wrote with file=.")
    private String source = "";

    @Option(
            names = "--kafka",
            paramLabel = "HOST:PORT",
            description = "Where the run's frames are (default: localhost:9092).")
    private @Nullable String kafka;

    @Option(names = "--kafka-config", paramLabel = "FILE", description = "Kafka client properties, for TLS and SASL.")
    private @Nullable Path kafkaConfig;

    @Override
    public Integer call() throws IOException {
        var reader = new FrameReader();
        // Not System.out, which would hide a closed pipe and read on to the end.
        try (var json = new JsonLinesWriter(new FileOutputStream(FileDescriptor.out))) {
            read(frame -> reader.read(frame, json));
        } catch (CorruptFrameException e) {
            throw CommandFailure.badInput(source + ": " + e.getMessage());
        } catch (IOException | UncheckedIOException e) {
            if (!Terminal.isClosedPipe(e)) {
                throw e;
            }
        }
        return 0;
    }

    private void read(Consumer<byte[]> frames) throws IOException {
        if (!Files.isRegularFile(Path.of(source)) && !source.contains("/")) {
            try (var topic = new FrameTopic(kafka, kafkaConfig)) {
                topic.read(topic.findRun(source), frames);
            }
            return;
        }
        try (InputStream in = new BufferedInputStream(Files.newInputStream(Path.of(source)))) {
            for (byte[] frame = FrameFile.read(in); frame != null; frame = FrameFile.read(in)) {
                frames.accept(frame);
            }
        }
    }
}
