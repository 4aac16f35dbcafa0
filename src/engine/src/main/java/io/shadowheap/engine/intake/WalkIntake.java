package io.shadowheap.engine.intake;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.cycle.Collector;
import io.shadowheap.engine.cycle.RunState;
import io.shadowheap.events.BadEventException;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.WalkEnded;
import io.shadowheap.events.WalkStarted;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The agent's walks. Each is gathered, then applied and marked; after a gap, none is until a baseline. */
public final class WalkIntake implements Intake {
    private static final String WHY_UNKNOWN = "no walk found it, or it was forgotten";

    private final RunState run;
    private final Supplier<Collector> current;
    private final Supplier<Collector> emptyHeap;
    private @Nullable PendingWalk pending;

    /** Null until a baseline has been applied, and again after a loss. */
    private @Nullable DirectIntake heap;

    private boolean awaitingBaseline;

    /** @param emptyHeap replaces the current collector */
    WalkIntake(RunState run, Supplier<Collector> current, Supplier<Collector> emptyHeap) {
        this.run = run;
        this.current = current;
        this.emptyHeap = emptyHeap;
    }

    public void start(WalkStarted walk) {
        if (pending != null) {
            lose();
        }
        if (walk.baseline()) {
            current.get().finishMarking(); // Its analysis needs the ids that this walk will give anew.
            run.samples().foundSites().clear();
        } else if (awaitingBaseline) {
            return;
        } else if (heap == null) {
            throw new BadEventException("the first walk is not a baseline");
        }
        awaitingBaseline = false;
        pending = newWalk(walk.baseline());
    }

    private PendingWalk newWalk(boolean baseline) {
        return new PendingWalk(baseline, current.get().heap().objects().footprint());
    }

    public void end(WalkEnded end) {
        PendingWalk walk = open();
        pending = null;
        if (walk == null) {
            return;
        }
        current.get().finishMarking();
        if (heap == null || walk.isBaseline()) {
            heap = new DirectIntake(run, emptyHeap.get(), WHY_UNKNOWN);
        }
        walk.applyTo(heap);
        heap.collector.markWalk(end.jvmLiveBytes());
    }

    /** What we hold no longer matches what the agent believes that we hold. */
    void lose() {
        pending = null;
        heap = null;
        awaitingBaseline = true;
        current.get().goStale();
    }

    public void found(long id, int classId, long bytes, int slotCount) {
        PendingWalk walk = open();
        if (walk != null) {
            walk.found(id, run.classes().header(classId), bytes, slotCount);
        }
    }

    public void forgotten(long id) {
        PendingWalk walk = open();
        if (walk != null) {
            walk.forgotten(id);
        }
    }

    @Override
    public void stored(long holderId, int slot, long targetId) {
        PendingWalk walk = open();
        if (walk != null) {
            walk.stored(holderId, slot, targetId);
        }
    }

    @Override
    public void slots(long holderId, int firstSlot, long[] targets, int count) {
        PendingWalk walk = open();
        if (walk != null) {
            walk.slots(holderId, firstSlot, targets, count);
        }
    }

    @Override
    public void root(long rootId, RootKind kind, long targetId, int threadId, int frame) {
        PendingWalk walk = open();
        if (walk != null) {
            walk.root(rootId, kind, targetId, threadId, frame);
        }
    }

    @Override
    public void softIdle(long referenceId, long idleMillis) {
        PendingWalk walk = open();
        if (walk != null) {
            walk.softIdle(referenceId, idleMillis);
        }
    }

    void transfer(Archive archive) {
        awaitingBaseline = archive.value(awaitingBaseline);
        if (archive.value(heap != null) && heap == null) {
            heap = new DirectIntake(run, current.get(), WHY_UNKNOWN);
        }
        if (archive.value(pending != null)) {
            boolean baseline = archive.value(pending != null && pending.isBaseline());
            pending = pending == null ? newWalk(baseline) : pending;
            pending.transfer(archive);
        }
    }

    /** The walk under way, or null if its events are to be ignored. */
    private @Nullable PendingWalk open() {
        if (pending == null && !awaitingBaseline) {
            throw new BadEventException("an event of a walk stands outside any walk");
        }
        return pending;
    }
}
