package io.shadowheap.agent.walk;

import io.shadowheap.events.EventSink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Orders the phases of one walk, and does them in steps of some tens of microseconds. */
final class Walk {
    private enum Phase {
        TRACE,
        /** Finds whether any object that was dropped is still unscanned. */
        RECOUNT,
        LINK,
        WEIGH_OURSELVES,
        SETTLE,
        SWEEP,
        TRIM,
        DONE
    }

    /** Each pass scans a share of what is left. The walk ends as soon as nothing is. */
    private static final int MAX_PASSES = 40;

    private static final int IDS_PER_STEP = 8192;

    private final KnownHeap heap;
    private final ObjectTable table;
    private final Tracer tracer;
    private final RootLedger ledger;
    private final Function<Thread, List<Root>> localsOf;
    private final Supplier<Iterator<WalkListener.Link>> newLinks;
    private final @Nullable OwnObjects ownObjects;
    private final ArrayDeque<Root> waiting;
    private final ArrayDeque<Thread> threads = new ArrayDeque<>();
    private final List<Root> taken = new ArrayList<>();
    private Iterator<WalkListener.Link> links = Collections.emptyIterator();
    private Phase phase = Phase.TRACE;
    private int pass = 1;
    private int cursor;
    private int unscanned;

    Walk(
            KnownHeap heap,
            Tracer tracer,
            RootLedger ledger,
            List<Root> roots,
            Function<Thread, List<Root>> localsOf,
            Supplier<Iterator<WalkListener.Link>> links,
            @Nullable OwnObjects ownObjects) {
        this.ownObjects = ownObjects;
        this.heap = heap;
        this.table = heap.table;
        this.tracer = tracer;
        this.ledger = ledger;
        this.waiting = new ArrayDeque<>(roots);
        this.localsOf = localsOf;
        this.newLinks = links;
    }

    long objects() {
        return tracer.objects();
    }

    /** The agent's share of the heap, if this walk measured it. */
    long ownBytesOr(long earlier) {
        return ownObjects == null ? earlier : ownObjects.bytes();
    }

    /** How many objects the last pass still had no room to scan. */
    int unscanned() {
        return unscanned;
    }

    /** Returns true when the walk is over. */
    boolean step(EventSink sink) {
        if (!heap.index.prepare()) {
            return false;
        }
        tracer.sendTo(sink);
        phase = switch (phase) {
            case TRACE -> trace();
            case RECOUNT -> recount();
            case LINK -> link(sink);
            case WEIGH_OURSELVES -> ownObjects == null || ownObjects.step() ? Phase.SETTLE : phase;
            case SETTLE -> heap.weakEdges.settleStep(sink) ? startScan(Phase.SWEEP) : Phase.SETTLE;
            case SWEEP -> sweep(sink);
            case TRIM, DONE -> Phase.DONE;
        };
        return phase == Phase.DONE;
    }

    private Phase trace() {
        if (!tracer.step()) {
            return Phase.TRACE;
        }
        if (!waiting.isEmpty()) {
            take(waiting.remove());
        } else if (!threads.isEmpty()) {
            waiting.addAll(localsOf.apply(threads.remove()));
        } else if (tracer.hasDropped()) {
            unscanned = 0;
            return startScan(Phase.RECOUNT);
        } else {
            return startLinks();
        }
        return Phase.TRACE;
    }

    /**
     * Variables come last, and count only for what nothing else holds. They were noted a while ago, and an object that a
     * method merely passes by would seem to be held by it.
     */
    private void take(Root root) {
        if (pass > 1) {
            tracer.visitRoot(root.object());
            return;
        }
        int id = root.thread() != null && tracer.peek(root.object()) != 0 ? 0 : tracer.visitRoot(root.object());
        if (id == 0) {
            return;
        }
        taken.add(root);
        int threadId = EventSink.UNKNOWN;
        if (root.thread() != null) {
            threadId = tracer.peek(root.thread());
            ledger.thread(threadId, root.thread(), root.stack());
        } else if (root.object() instanceof Thread thread) {
            threadId = id;
            ledger.thread(id, thread, List.of());
            threads.add(thread);
        }
        ledger.root(id, root.kind(), threadId, root.frame());
    }

    private Phase startScan(Phase next) {
        cursor = 1;
        return next;
    }

    private Phase recount() {
        for (int end = Math.min(cursor + IDS_PER_STEP, table.limit()); cursor < end; cursor++) {
            if (table.state(cursor) == ObjectTable.DROPPED && table.age(cursor) != 0) {
                unscanned++;
            } else if (table.state(cursor) != ObjectTable.UNSEEN) {
                table.reset(cursor, 0);
            }
        }
        if (cursor < table.limit()) {
            return Phase.RECOUNT;
        }
        if (unscanned == 0 || pass == MAX_PASSES) {
            return startLinks();
        }
        pass++;
        tracer.startRescan();
        waiting.addAll(taken);
        return Phase.TRACE;
    }

    private Phase startLinks() {
        taken.clear();
        links = newLinks.get();
        return Phase.LINK;
    }

    private Phase link(EventSink sink) {
        if (links.hasNext()) {
            links.next().make(tracer::peek);
            return Phase.LINK;
        }
        ledger.sendChanges(sink);
        return Phase.WEIGH_OURSELVES;
    }

    /** A missed object is forgotten no later than those it points to, since they were seen at least as recently. */
    private Phase sweep(EventSink sink) {
        for (int end = Math.min(cursor + IDS_PER_STEP, table.limit()); cursor < end; cursor++) {
            long key = table.key(cursor);
            if (key == 0) {
                continue;
            }
            if (table.state(cursor) == ObjectTable.DROPPED) {
                clearSlots(cursor, ObjectTable.shapeOf(key), sink);
            }
            if (!KnownHeap.isDoomed(table, cursor)) {
                table.reset(cursor, table.isReached(cursor) ? 1 : table.age(cursor) + 1);
            } else {
                heap.forget(cursor);
                if (ObjectTable.shapeOf(key) != Layout.SLICE_SHAPE) {
                    sink.forgotten(cursor);
                }
            }
        }
        if (cursor < table.limit()) {
            return Phase.SWEEP;
        }
        heap.index.trim();
        return Phase.TRIM;
    }

    /** An object that was never scanned stays, so its old slots must not outlive their targets. */
    private void clearSlots(int id, int shape, EventSink sink) {
        int slotCount = heap.layouts.slotCount(shape);
        if (slotCount < 0) {
            throw new Walker.OutOfRoom("the heap's graph is too wide for the walk's stack.");
        }
        if (table.swapFingerprint(id, 0) != 0) {
            for (int slot = 0; slot < slotCount; slot++) {
                sink.stored(id, slot, EventSink.NULL);
            }
        }
    }
}
