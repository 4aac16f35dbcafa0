package io.shadowheap.bench.agent;

import io.shadowheap.bench.Workbench;
import io.shadowheap.events.Event;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.IgnoringSink;
import io.shadowheap.events.WalkEnded;
import io.shadowheap.events.frame.FrameFile;
import io.shadowheap.events.frame.FrameReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The file that an agent is writing. */
final class Observed implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final List<Event> events = new ArrayList<>();
    private final FrameReader reader = new FrameReader();
    private final Workbench bench;
    private final Path file;
    private long position;

    Observed(Workbench bench) throws IOException {
        this.bench = bench;
        file = Files.createTempFile(bench.scratch(), "run", ".frames");
    }

    String agent(String options) {
        return Subject.agent(bench, options(options));
    }

    String options(String more) {
        return "file=" + file + "," + more;
    }

    /** What had been written at the last wait. */
    long bytes() {
        return position;
    }

    <T extends Event> List<T> all(Class<T> type) {
        return events.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** Returns as soon as this many more walks have ended. */
    void awaitWalks(int walks) throws IOException, InterruptedException {
        catchUp();
        awaitWalkNumber(all(WalkEnded.class).size() + walks);
    }

    void awaitWalkNumber(int target) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (all(WalkEnded.class).size() < target) {
            if (System.nanoTime() > deadline) {
                throw new IOException("the agent made no more walks");
            }
            Thread.sleep(50);
            catchUp();
        }
    }

    void catchUp() throws IOException {
        position = play(position, Files.size(file), new IgnoringSink() {
            @Override
            public void event(Event event) {
                events.add(event);
            }
        });
    }

    /** The agent's own share of the heap, as it last measured it. */
    long agentHeapBytes() {
        List<WalkEnded> walks = all(WalkEnded.class);
        return Objects.requireNonNull(walks.get(walks.size() - 1).agentHeapBytes());
    }

    /** Plays what had been written at the last wait. */
    void replay(EventSink sink) throws IOException {
        play(0, position, sink);
    }

    @Override
    public void close() throws IOException {
        Files.delete(file);
    }

    private long play(long from, long limit, EventSink sink) throws IOException {
        long at = from;
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(from);
            for (byte[] frame = FrameFile.read(in); frame != null && at < limit; frame = FrameFile.read(in)) {
                at += Integer.BYTES + frame.length;
                reader.read(frame, sink);
            }
        }
        return at;
    }
}
