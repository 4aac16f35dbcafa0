package io.shadowheap.formats.recording;

import io.shadowheap.events.EventSink;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.Notice;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import io.shadowheap.formats.InputFile;
import io.shadowheap.formats.Reading;
import io.shadowheap.formats.TemporaryFile;
import io.shadowheap.jfr.Definitions;
import io.shadowheap.jfr.JfrMapping;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** Reads flight recordings of one JVM, in the order of their starts. */
public final class RecordingReader {
    /** The clock moves in steps of this much, which is also how long a collection waits for its last pieces. */
    private static final long STEP_MICROS = 20_000;

    private final Reading reading;
    private final EventSink sink;
    private final JfrMapping mapping;
    private final FirstSamples firstSamples = new FirstSamples();
    private long stepMicros;
    private long eventsRead;
    private long eventsExpected;
    private @Nullable RuntimeException failure;

    private RecordingReader(Reading reading, Instant origin) {
        this.reading = reading;
        sink = reading.sink();
        mapping = new JfrMapping(sink, Definitions.countingInto(sink), origin);
    }

    public static void read(Reading reading) {
        Instant origin = Instant.ofEpochSecond(0, reading.sortFiles(RecordingReader::startNanos));
        reading.start(RunStarted.Source.RECORDING, origin.toEpochMilli());
        var reader = new RecordingReader(reading, origin);
        reading.forEachFile(reader::readFile);
        // The second call releases what the first held back.
        reader.sendCollections();
        reader.sendCollections();
        reading.sink().event(new RunEnded());
    }

    private static long startNanos(InputFile file) throws IOException {
        try (InputStream in = file.stream()) {
            ByteBuffer header = ByteBuffer.wrap(in.readNBytes(Chunks.HEADER_BYTES));
            if (header.limit() < Chunks.HEADER_BYTES) {
                throw new EOFException();
            }
            Chunks.checkVersion(file, header);
            return header.getLong(Chunks.START_NANOS);
        }
    }

    private void readFile(InputFile file) throws IOException {
        if (!file.isGzipped()) {
            Chunks chunks = Chunks.check(file, file.path());
            if (chunks.isWhole()) {
                readEvents(file, file.path(), chunks);
                return;
            }
        }
        try (InputStream in = file.stream();
                TemporaryFile copy = TemporaryFile.copyOf(in)) {
            Chunks chunks = Chunks.check(file, copy.path());
            if (!chunks.isWhole() || file.isGzipBroken()) {
                chunks.mend(copy.path());
                reading.notice(
                        Notice.Kind.PARTIAL,
                        file.name() + " is cut short, or its JVM was killed, so the end of the recording is missing.");
            }
            readEvents(file, copy.path(), chunks);
        }
    }

    private void readEvents(InputFile file, Path path, Chunks chunks) throws IOException {
        Set<String> wanted = mapping.eventNames();
        Map<String, Long> countByName = new HashMap<>();
        eventsRead = eventsExpected = 0;
        try (EventStream stream = EventStream.openFile(path)) {
            stream.onMetadata(metadata -> {
                metadata.getEventTypes()
                        .forEach(type -> countByName.putIfAbsent(type.getName(), chunks.count(type.getId())));
                eventsExpected = wanted.stream()
                        .mapToLong(name -> countByName.getOrDefault(name, 0L))
                        .sum();
                mapping.expect(countByName);
            });
            // Events of other names are skipped unparsed.
            wanted.forEach(name -> stream.onEvent(name, event -> {
                accept(event);
                if (++eventsRead % 4096 == 0) {
                    reading.progress(file, (double) eventsRead / eventsExpected);
                }
            }));
            stream.onEvent(FirstSamples.THREAD_START_EVENT, firstSamples::started);
            stream.onError(error -> {
                if (failure == null) {
                    failure = isInJfr(error)
                            ? damaged(file, error)
                            : error instanceof RuntimeException ours ? ours : new IllegalStateException(error);
                }
                stream.close();
            });
            stream.start();
        } catch (RuntimeException | InternalError | StackOverflowError e) {
            throw failure == null ? damaged(file, e) : failure;
        }
        if (failure != null) {
            throw failure;
        }
        // The JDK's stream ends in silence when it cannot go on.
        if (countByName.isEmpty() || (eventsRead == 0 && eventsExpected > 0)) {
            throw file.refusal("the recording is damaged: the JDK cannot read its events");
        }
        if (eventsRead < eventsExpected) {
            reading.notice(
                    Notice.Kind.PARTIAL,
                    file.name() + " is damaged: only " + eventsRead + " of its " + eventsExpected
                            + " events about memory can be read.");
        } else if (eventsRead == 0) {
            reading.notice(Notice.Kind.DEGRADED, file.name() + " has no events about memory.");
        }
    }

    private void accept(RecordedEvent event) {
        if (failure != null) {
            return;
        }
        long micros = mapping.micros(event.getEndTime());
        if (micros - stepMicros >= STEP_MICROS) {
            stepMicros = micros;
            sendCollections();
            sink.clock(micros);
        }
        if (!firstSamples.reachesBeforeTheRecording(event)) {
            mapping.accept(event);
        }
    }

    private void sendCollections() {
        for (JvmCollection collection : mapping.takeCollections()) {
            sink.clock(collection.startMicros() + Math.round(collection.durationMillis() * 1000));
            sink.event(collection);
        }
    }

    /** Tells a recording that makes no sense from a failure of the sink, which shares the stream's one error path. */
    private static boolean isInJfr(Throwable error) {
        for (StackTraceElement frame : error.getStackTrace()) {
            if (!frame.getClassName().startsWith("java.")) {
                return frame.getClassName().contains(".jfr.");
            }
        }
        return true;
    }

    private static RuntimeException damaged(InputFile file, Throwable error) {
        return file.refusal("the recording is damaged: " + error);
    }
}
