package io.shadowheap.engine.intake;

import io.shadowheap.engine.cycle.Collector;
import io.shadowheap.engine.cycle.Mutator;
import io.shadowheap.engine.cycle.RunState;
import io.shadowheap.engine.heap.NodeIndex;
import io.shadowheap.events.BadEventException;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.RootKind;

/** Looks up ids and changes the heap at once. */
class DirectIntake implements Intake {
    final RunState run;
    final Collector collector;
    final Mutator mutator;
    final NodeIndex ids;

    private final String whyUnknown;
    private final int[] nodes = new int[EventSink.MAX_SLOTS_PER_EVENT];

    /** @param whyUnknown what an id that names no object means for this source */
    DirectIntake(RunState run, Collector collector, String whyUnknown) {
        this.run = run;
        this.collector = collector;
        this.mutator = collector.mutator();
        this.ids = collector.heap().objects().ids();
        this.whyUnknown = whyUnknown;
    }

    static long checkedId(long id) {
        if (id < 1) {
            throw new BadEventException("object id " + id + " is not positive");
        }
        return id;
    }

    static void checkCount(int count) {
        if (count < 0 || count > EventSink.MAX_SLOTS_PER_EVENT) {
            throw new BadEventException(count + " slots in one event; the limit is " + EventSink.MAX_SLOTS_PER_EVENT);
        }
    }

    @Override
    public final void stored(long holderId, int slot, long targetId) {
        nodes[0] = targetNode(targetId);
        mutator.store(holderId, node(holderId), slot, nodes, 1);
    }

    @Override
    public final void slots(long holderId, int firstSlot, long[] targets, int count) {
        checkCount(count);
        for (int i = 0; i < count; i++) {
            nodes[i] = targetNode(targets[i]);
        }
        mutator.store(holderId, node(holderId), firstSlot, nodes, count);
    }

    @Override
    public final void root(long rootId, RootKind kind, long targetId, int threadId, int frame) {
        mutator.setRoot(rootId, kind, targetNode(targetId), threadId, frame);
    }

    @Override
    public final void softIdle(long referenceId, long idleMillis) {
        mutator.softUsed(referenceId, node(referenceId), run.micros() / 1000 - idleMillis);
    }

    /** Binds the id of an object that must be new. */
    final void bindNew(long id, int node) {
        if (ids.put(id, node) != 0) {
            throw new BadEventException("two objects have the id " + id);
        }
    }

    final int node(long id) {
        int node = ids.get(id);
        if (node == 0) {
            throw new BadEventException("object " + id + " is unknown: " + whyUnknown);
        }
        return node;
    }

    private int targetNode(long id) {
        return id == EventSink.NULL ? 0 : node(id);
    }
}
