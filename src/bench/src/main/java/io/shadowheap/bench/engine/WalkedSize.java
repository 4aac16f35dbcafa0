package io.shadowheap.bench.engine;

import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.events.DumpEnded;
import io.shadowheap.events.DumpStarted;
import io.shadowheap.events.Event;
import io.shadowheap.events.IgnoringSink;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.WalkEnded;
import io.shadowheap.events.WalkStarted;
import io.shadowheap.formats.ReadOptions;
import io.shadowheap.formats.RunFiles;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * {@code DUMP}: prints the MB that the engine holds for a live run with that heap, and the heap's own live MB. The dump is
 * sent as a walk, since a live run keeps more for each object than a dump does.
 */
public final class WalkedSize extends IgnoringSink {
    private final Engine engine;

    private WalkedSize(Engine engine) {
        this.engine = engine;
    }

    public static void main(String[] args) {
        long[] liveBytes = {0};
        double before = ScaleBenchmark.heldMegabytes();
        var engine = new Engine(
                EngineSettings.defaults(),
                report -> liveBytes[0] = Objects.requireNonNull(report.heap().liveBytes()));
        RunFiles.read(List.of(Path.of(args[0])), ReadOptions.DEFAULTS, new WalkedSize(engine));
        System.out.println(ScaleBenchmark.heldMegabytes() - before);
        System.out.println(liveBytes[0] / 1e6);
        Reference.reachabilityFence(engine);
    }

    @Override
    public void placed(long id, long address, int classId, long bytes, int slotCount) {
        engine.found(id, classId, bytes, slotCount);
    }

    @Override
    public void stored(long holderId, int slot, long targetId) {
        engine.stored(holderId, slot, targetId);
    }

    @Override
    public void slots(long holderId, int firstSlot, long[] targets, int count) {
        engine.slots(holderId, firstSlot, targets, count);
    }

    @Override
    public void root(long rootId, RootKind kind, long targetId, int threadId, int frame) {
        engine.root(rootId, kind, targetId, threadId, frame);
    }

    @Override
    public void event(Event event) {
        if (event instanceof DumpStarted) {
            engine.event(new WalkStarted(true));
        } else if (event instanceof DumpEnded) {
            engine.event(new WalkEnded(0, 0, 0, null, null, List.of()));
        } else if (event instanceof RunEnded) {
            // A second marking, so that both bitmaps exist.
            engine.event(new WalkStarted(false));
            engine.event(new WalkEnded(0, 0, 0, null, null, List.of()));
            engine.event(event);
        } else {
            engine.event(event);
        }
    }
}
