package io.shadowheap.agent;

import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.report.ClassLiveness;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.frame.FrameFile;
import io.shadowheap.events.frame.FrameReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The file that an agent is writing, replayed as far as it has got. */
final class Recording {
    final Path file;

    private final Replay replay = new Replay();
    private long position;

    Recording(Path directory) throws IOException {
        file = Files.createTempFile(directory, "run", ".frames");
    }

    String options(String more) {
        return "file=" + file + ",walk=300ms," + more;
    }

    String agent() {
        return Host.agent(options(""));
    }

    Replay read() throws IOException {
        position = play(position, replay);
        return replay;
    }

    /** Gives the whole file to the real engine, which refuses any event that makes no sense. */
    long liveCountInEngine(Class<?> type) throws IOException {
        List<ClassLiveness> newestFirst = new ArrayList<>();
        try (var engine = new Engine(EngineSettings.defaults(), cycle -> newestFirst.addAll(0, cycle.classes()))) {
            play(0, engine);
            if (read().all(RunEnded.class).isEmpty()) {
                engine.event(new RunEnded());
            }
        }
        return newestFirst.stream()
                .filter(row -> row.name().equals(type.getTypeName()))
                .findFirst()
                .orElseThrow()
                .liveObjects();
    }

    private long play(long from, EventSink sink) throws IOException {
        long to = from;
        long end = Files.size(file);
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(from);
            var reader = new FrameReader();
            for (byte[] frame = FrameFile.read(in); frame != null && to < end; frame = FrameFile.read(in)) {
                to += Integer.BYTES + frame.length;
                reader.read(frame, sink);
            }
        }
        return to;
    }

    /** Waits for this many walks that begin after now. */
    Replay afterWalks(Host host, int walks) throws Exception {
        int target = read().walks() + walks + 1;
        host.await("walk " + target, () -> read().walks() >= target);
        return replay;
    }
}
