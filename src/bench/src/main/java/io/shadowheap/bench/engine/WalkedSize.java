package io.shadowheap.bench.engine;

import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.WalkEnded;
import io.shadowheap.events.WalkStarted;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * {@code DUMP}: prints the MB that the engine holds for a live run with that heap, and the heap's own live MB. The dump is
 * sent as a walk, since a live run keeps more for each object than a dump does.
 */
public final class WalkedSize {
    private WalkedSize() {}

    public static void main(String[] args) {
        long[] liveBytes = {0};
        double before = ScaleBenchmark.heldMegabytes();
        var engine = new Engine(
                EngineSettings.defaults(),
                report -> liveBytes[0] = Objects.requireNonNull(report.heap().liveBytes()));
        DumpAsWalk.send(Path.of(args[0]), engine);
        // A second marking, so that both bitmaps exist.
        engine.event(new WalkStarted(false));
        engine.event(new WalkEnded(0, 0, 0, null, null, List.of()));
        engine.event(new RunEnded());
        System.out.println(ScaleBenchmark.heldMegabytes() - before);
        System.out.println(liveBytes[0] / 1e6);
        Reference.reachabilityFence(engine);
    }
}
