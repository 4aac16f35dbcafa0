package io.shadowheap.engine.intake;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.heap.Footprint;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.heap.Space;
import io.shadowheap.events.BadEventException;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.RootKind;

/** The events of a walk that has not ended. A walk is no snapshot, so the heap sees none of it until it is whole. */
final class PendingWalk implements Intake {
    private static final RootKind[] ROOT_KINDS = RootKind.values();

    // A change that is no run of slots begins with one of these, in place of the holder's id.
    private static final int ROOT = -1;
    private static final int SOFT_IDLE = -2;

    private final boolean baseline;
    private final Footprint footprint;
    private final IntLog objects = new IntLog();
    private final IntLog changes = new IntLog();
    private final IntLog forgotten = new IntLog();
    private final long[] targets = new long[EventSink.MAX_SLOTS_PER_EVENT];

    PendingWalk(boolean baseline, Footprint footprint) {
        this.baseline = baseline;
        this.footprint = footprint;
    }

    boolean isBaseline() {
        return baseline;
    }

    void found(long id, long header, long bytes, int slotCount) {
        footprint.check(header, bytes, slotCount);
        objects.add(narrow(id));
        objects.add(Header.classId(header));
        objects.add(slotCount);
        objects.addLong(bytes);
        requireRoom();
    }

    void forgotten(long id) {
        forgotten.add(narrow(id));
        requireRoom();
    }

    @Override
    public void stored(long holderId, int slot, long targetId) {
        targets[0] = targetId;
        slots(holderId, slot, targets, 1);
    }

    @Override
    public void slots(long holderId, int firstSlot, long[] targetIds, int count) {
        DirectIntake.checkCount(count);
        changes.add(narrow(holderId));
        changes.add(firstSlot);
        changes.add(count);
        for (int i = 0; i < count; i++) {
            changes.add(narrowTarget(targetIds[i]));
        }
        requireRoom();
    }

    @Override
    public void root(long rootId, RootKind kind, long targetId, int threadId, int frame) {
        changes.add(ROOT);
        changes.addLong(rootId);
        changes.add(kind.ordinal());
        changes.add(narrowTarget(targetId));
        changes.add(threadId);
        changes.add(frame);
        requireRoom();
    }

    @Override
    public void softIdle(long referenceId, long idleMillis) {
        changes.add(SOFT_IDLE);
        changes.add(narrow(referenceId));
        changes.addLong(idleMillis);
        requireRoom();
    }

    void transfer(Archive archive) {
        objects.transfer(archive);
        changes.transfer(archive);
        forgotten.transfer(archive);
    }

    /** Objects first, so that every change finds what it names. */
    void applyTo(DirectIntake intake) {
        placeObjects(intake);
        while (changes.hasNext()) {
            applyChange(intake);
        }
        while (forgotten.hasNext()) {
            int id = forgotten.next();
            intake.mutator.forget(id, intake.node(id));
            intake.run.samples().foundSites().forget(id);
        }
    }

    /** Nobody knows a found object's age. All that a first walk finds is taken to be old, and the rest to be young. */
    private void placeObjects(DirectIntake intake) {
        ShadowHeap heap = intake.collector.heap().objects();
        Space space = baseline ? heap.old() : heap.survivor();
        while (objects.hasNext()) {
            int id = objects.next();
            long header = heap.classes().header(objects.next()) | Header.KEPT;
            int slotCount = objects.next();
            intake.bindNew(id, intake.mutator.place(space, header, objects.nextLong(), slotCount, id, 0));
        }
        if (baseline) {
            for (Region region : space.regions()) {
                intake.collector.heap().cards().register(region);
            }
        }
    }

    private void applyChange(DirectIntake intake) {
        int first = changes.next();
        if (first == ROOT) {
            intake.root(changes.nextLong(), ROOT_KINDS[changes.next()], changes.next(), changes.next(), changes.next());
        } else if (first == SOFT_IDLE) {
            intake.softIdle(changes.next(), changes.nextLong());
        } else {
            int firstSlot = changes.next();
            int count = changes.next();
            for (int i = 0; i < count; i++) {
                targets[i] = changes.next();
            }
            intake.slots(first, firstSlot, targets, count);
        }
    }

    private void requireRoom() {
        footprint.requireRoom(objects.bytes() + changes.bytes() + forgotten.bytes());
    }

    private static int narrowTarget(long id) {
        return id == EventSink.NULL ? 0 : narrow(id);
    }

    private static int narrow(long id) {
        if (id < 1 || id > Integer.MAX_VALUE) {
            throw new BadEventException("a walk's object ids go from 1 to " + Integer.MAX_VALUE + ", not to " + id);
        }
        return (int) id;
    }
}
