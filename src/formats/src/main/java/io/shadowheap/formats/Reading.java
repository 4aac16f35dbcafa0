package io.shadowheap.formats;

import io.shadowheap.events.EventSink;
import io.shadowheap.events.Notice;
import io.shadowheap.events.RunStarted;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One reading of a run's files: what the reader of any format works with. */
public final class Reading {
    /** Reads something of one file. */
    public interface Step {
        void read(InputFile file) throws IOException;
    }

    /** Finds a file's place in its run, such as the time at which it was begun. */
    public interface Position {
        long of(InputFile file) throws IOException;
    }

    private final ReadOptions options;
    private final EventSink sink;
    private final String defaultName;
    private final long totalBytes;
    private List<InputFile> files;
    private long doneBytes;

    Reading(List<InputFile> files, ReadOptions options, EventSink sink) {
        this.files = files;
        this.options = options;
        this.sink = sink;
        defaultName = files.get(0).name();
        totalBytes = files.stream().mapToLong(InputFile::size).sum();
    }

    public ReadOptions options() {
        return options;
    }

    public EventSink sink() {
        return sink;
    }

    public InputFile firstFile() {
        return files.get(0);
    }

    /** Puts the files in order, and returns the first position. */
    public long sortFiles(Position position) {
        Map<InputFile, Long> positions = new HashMap<>();
        for (InputFile file : files) {
            attempt(file, unread -> positions.put(file, position.of(file)));
        }
        files = files.stream().sorted(Comparator.comparing(positions::get)).toList();
        return Objects.requireNonNull(positions.get(files.get(0)));
    }

    public void forEachFile(Step step) {
        for (InputFile file : files) {
            attempt(file, step);
            doneBytes += file.size();
        }
    }

    /** Reports the share of the current file that is done. */
    public void progress(InputFile file, double share) {
        options.progress().accept((doneBytes + Math.min(1, share) * file.size()) / totalBytes);
    }

    public void start(RunStarted.Source source, @Nullable Long startEpochMillis) {
        start(new RunStarted("", source, Map.of(), startEpochMillis));
    }

    /** The options' name and labels take precedence over the stream's own. */
    public void start(RunStarted own) {
        Map<String, String> labels = new HashMap<>(own.labels());
        labels.putAll(options.labels());
        String name = Objects.requireNonNullElse(options.name(), own.name().isEmpty() ? defaultName : own.name());
        sink.event(new RunStarted(name, own.source(), labels, own.startEpochMillis()));
    }

    public void notice(Notice.Kind kind, String message) {
        sink.event(new Notice(kind, message));
    }

    private static void attempt(InputFile file, Step step) {
        try {
            step.read(file);
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }
}
