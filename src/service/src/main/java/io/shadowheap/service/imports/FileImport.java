package io.shadowheap.service.imports;

import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.events.RunStarted;
import io.shadowheap.events.frame.FrameWriter;
import io.shadowheap.formats.BadInputException;
import io.shadowheap.formats.ReadOptions;
import io.shadowheap.formats.RunFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** Turns files into one run's frames. Only the heap's shape leaves this class, never a file's content. */
public final class FileImport {
    /** The media type of a body of frames, laid out as {@link io.shadowheap.events.frame.FrameFile} says. */
    public static final String FRAMES_TYPE = "application/vnd.shadowheap.frames";

    /** Where frames go. Both methods may throw {@link RefusedRunException}. */
    public interface Destination<T> {
        void send(byte[] frame);

        /** Returns once every frame is processed. */
        T finish();
    }

    private FileImport() {}

    /** @throws BadInputException if the files cannot be read, or make no sense to the engine */
    public static <T> T send(List<Path> paths, ReadOptions options, Destination<T> destination) {
        try (RunFiles files = RunFiles.open(paths)) {
            try {
                var frames = new FrameWriter(UUID.randomUUID(), destination::send);
                files.read(options, frames);
                frames.flush();
                return destination.finish();
            } catch (RefusedRunException e) {
                if (files.source() == RunStarted.Source.EXACT) {
                    findBadLine(files, options);
                }
                throw new BadInputException(paths.get(0).getFileName() + ": " + e.getMessage());
            }
        }
    }

    /** Frames carry no line numbers. With an engine right behind it, the reader throws the same refusal with its line. */
    private static void findBadLine(RunFiles files, ReadOptions options) {
        try (var engine = new Engine(EngineSettings.defaults().withMemoryLimit(options.memoryBytes()), report -> {})) {
            files.read(options, engine);
        }
    }
}
