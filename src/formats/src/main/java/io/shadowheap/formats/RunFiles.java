package io.shadowheap.formats;

import io.shadowheap.events.EventSink;
import io.shadowheap.events.RunStarted;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The files of one run: dumps or recordings of one JVM, a rotated set of its GC logs, or the parts of an event stream.
 * Their content decides their format. Every method throws {@link BadInputException} for a file that it cannot read.
 */
public final class RunFiles implements AutoCloseable {
    private final List<InputFile> files;
    private final Format format;

    private RunFiles(List<InputFile> files, Format format) {
        this.files = files;
        this.format = format;
    }

    /** Looks at the start of each file, which is quick. A pipe is first copied to a private temporary file. */
    public static RunFiles open(List<Path> paths) {
        List<InputFile> files = new ArrayList<>();
        try {
            paths.forEach(path -> files.add(InputFile.open(path)));
            return withOneFormat(files);
        } catch (RuntimeException e) {
            files.forEach(InputFile::close);
            throw e;
        }
    }

    private static RunFiles withOneFormat(List<InputFile> files) {
        if (files.isEmpty()) {
            throw new BadInputException("there is no file to read");
        }
        // The newest of a rotated set of logs is often still empty.
        InputFile first =
                files.stream().filter(file -> file.size() > 0).findFirst().orElse(files.get(0));
        Format format = Format.of(first);
        for (InputFile file : files) {
            Format other = file == first || (file.size() == 0 && format == Format.GC_LOG) ? format : Format.of(file);
            if (other != format) {
                throw file.refusal("this is " + other + ", but " + first.name() + " is " + format
                        + "; the files of one run have one format");
            }
        }
        return new RunFiles(files, format);
    }

    /** Opens, reads and closes. */
    public static void read(List<Path> paths, ReadOptions options, EventSink sink) {
        try (RunFiles files = open(paths)) {
            files.read(options, sink);
        }
    }

    /** For JSON Lines this is {@code EXACT}, whatever the stream says of itself. */
    public RunStarted.Source source() {
        return format.source();
    }

    /** Sends the whole run, from {@code RunStarted} to {@code RunEnded}, on the calling thread. May be repeated. */
    public void read(ReadOptions options, EventSink sink) {
        format.read(new Reading(files, options, sink));
        options.progress().accept(1);
    }

    @Override
    public void close() {
        files.forEach(InputFile::close);
    }
}
