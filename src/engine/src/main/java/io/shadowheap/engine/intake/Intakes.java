package io.shadowheap.engine.intake;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.cycle.Collector;
import io.shadowheap.engine.cycle.Origin;
import io.shadowheap.engine.cycle.RunState;
import io.shadowheap.events.BadEventException;
import io.shadowheap.events.Gap;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.Labels;
import org.jspecify.annotations.Nullable;

/** Knows in which way a run's objects enter, which its first object decides, and holds the heap that they are in. */
public final class Intakes {
    private final RunState run;
    private final Factory factory;
    private Origin origin = Origin.NONE;
    private Collector collector;
    private @Nullable Intake current;

    public Intakes(RunState run, Factory factory) {
        this.run = run;
        this.factory = factory;
        this.collector = factory.create(Origin.NONE, regionBytes());
    }

    public interface Factory {
        Collector create(Origin origin, long regionBytes);
    }

    public Collector collector() {
        return collector;
    }

    public Intake current() {
        if (current == null) {
            throw new BadEventException("an event names an object before any has entered, or after its dump has ended");
        }
        return current;
    }

    public ExactIntake exact() {
        if (current instanceof ExactIntake exact) {
            return exact;
        }
        choose(Origin.ALLOCATED);
        var exact = new ExactIntake(run, replaceHeap(regionBytes()));
        run.bookedSites(false, true);
        current = exact;
        return exact;
    }

    public WalkIntake walks() {
        if (current instanceof WalkIntake walks) {
            return walks;
        }
        choose(Origin.FOUND);
        var walks = new WalkIntake(run, this::collector, () -> replaceHeap(regionBytes()));
        current = walks;
        return walks;
    }

    public DumpIntake dump() {
        if (current instanceof DumpIntake dump) {
            return dump;
        }
        throw new BadEventException("an event of a dump stands outside any dump");
    }

    public void startDump(long regionBytes) {
        choose(Origin.PLACED);
        if (current != null) {
            throw new BadEventException("a dump starts before the last one has ended");
        }
        current = new DumpIntake(run, replaceHeap(regionBytes));
    }

    public void endDump(boolean traceable) {
        dump().end(traceable);
        current = null;
    }

    /** An exact stream's policy must go on counting in the regions that its heap has. */
    public void describe(JvmDescribed jvm) {
        run.describe(jvm, origin == Origin.ALLOCATED ? regionBytes() : null);
    }

    public void gap(Gap gap) {
        if (origin == Origin.ALLOCATED || origin == Origin.PLACED || !run.survivesGaps()) {
            throw new BadEventException("events were lost, and this run cannot go on without them: " + gap.cause());
        }
        walks().lose();
    }

    public void end() {
        if (current instanceof DumpIntake) {
            throw new BadEventException("the run ends in the middle of a dump");
        }
        collector.endRun();
    }

    /** Whether the state is all at rest: no marking runs, and no dump is half read. */
    public boolean isSettled() {
        return collector.isIdle() && !(current instanceof DumpIntake);
    }

    public void transfer(Archive archive) {
        Origin way = archive.value(origin);
        Origin heapOrigin = archive.value(collector.origin());
        long regionBytes = archive.value(collector.heap().objects().regionBytes());
        if (archive.isRestoring()) {
            origin = way;
            collector = factory.create(heapOrigin, regionBytes);
            current = way == Origin.ALLOCATED ? new ExactIntake(run, collector) : way == Origin.FOUND ? walks() : null;
        }
        if (way != Origin.PLACED) {
            collector.transfer(archive);
        }
        if (current instanceof WalkIntake walks) {
            walks.transfer(archive);
        }
    }

    private void choose(Origin way) {
        if (origin != Origin.NONE && origin != way) {
            throw new BadEventException(
                    "this run's objects are " + Labels.of(origin) + ", so none can be " + Labels.of(way));
        }
        origin = way;
    }

    private Collector replaceHeap(long regionBytes) {
        collector.close();
        collector = factory.create(origin, regionBytes);
        return collector;
    }

    private long regionBytes() {
        return run.policy().settings().regionBytes();
    }
}
