package io.shadowheap.bench.engine;

import io.shadowheap.engine.Engine;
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
import java.nio.file.Path;
import java.util.List;

/** Sends a dump as one walk of a run that goes on. Objects keep the JVM's order. */
final class DumpAsWalk extends IgnoringSink {
    private final Engine engine;

    private DumpAsWalk(Engine engine) {
        this.engine = engine;
    }

    static void send(Path dump, Engine engine) {
        RunFiles.read(List.of(dump), ReadOptions.DEFAULTS, new DumpAsWalk(engine));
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
        } else if (!(event instanceof RunEnded)) {
            engine.event(event);
        }
    }
}
