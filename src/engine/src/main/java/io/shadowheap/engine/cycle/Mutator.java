package io.shadowheap.engine.cycle;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.heap.Space;
import io.shadowheap.events.BadEventException;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.RootKind;
import java.util.Arrays;

/** Every change that the stream makes to the heap, with the barriers that tell the collector of it. */
public final class Mutator {
    /** Which stores the barriers see. */
    enum Stores {
        /** The heap is being filled for the first time. */
        NONE,
        /** A walk sends all of a changed object's slots, of which most are as they were. */
        CHANGES,
        ALL
    }

    private final CollectedHeap heap;
    private final ShadowHeap objects;
    private final Marking marking;
    private Stores seen;

    Mutator(CollectedHeap heap, Marking marking, Stores seen) {
        this.heap = heap;
        this.objects = heap.objects();
        this.marking = marking;
        this.seen = seen;
    }

    void see(Stores stores) {
        seen = stores;
    }

    /** Adds an object to a space, or to regions of its own if it is humongous, and returns its node. */
    public int place(Space space, long header, long bytes, int slotCount, long id, int account) {
        objects.footprint().admit(header, bytes, slotCount);
        if (!objects.isHumongous(bytes)) {
            return space.place(header, bytes, slotCount, id, account);
        }
        int node = objects.placeHumongous(header, bytes, slotCount, id, account);
        heap.cards().register(objects.regionOf(node));
        return node;
    }

    /** Stores {@code targets[0..count)} from a slot on. */
    public void store(long holderId, int holder, int firstSlot, int[] targets, int count) {
        Region region = objects.regionOf(holder);
        int ordinal = holder - region.firstNode();
        int slotCount = region.slotCount(ordinal);
        if (firstSlot < 0 || firstSlot > slotCount - count) {
            throw new BadEventException("object " + holderId + " has " + slotCount + " slots, so no slot "
                    + (firstSlot < 0 ? firstSlot : firstSlot + count - 1L));
        }
        int[] slots = region.slots();
        int base = region.firstSlot(ordinal) + firstSlot;
        for (int i = 0; i < count; i++) {
            int overwritten = slots[base + i];
            slots[base + i] = targets[i];
            if (seen == Stores.ALL || (seen == Stores.CHANGES && overwritten != targets[i])) {
                // Logging the overwritten reference keeps the snapshot. Logging the new one keeps an object that was
                // only weakly reachable: a JVM notices when it is fetched, but a stream shows only where it is put.
                marking.log(overwritten);
                marking.log(targets[i]);
                if (!region.type().isYoung()) {
                    heap.cards().stored(region, ordinal, firstSlot + i);
                }
            }
        }
    }

    public void setRoot(long rootId, RootKind kind, int node, int threadId, int frame) {
        if (kind.isStrong()) {
            marking.log(node);
        }
        heap.roots().set(rootId, kind, node, threadId, frame);
    }

    public void softUsed(long id, int node, long millis) {
        if (Header.kind(objects.header(node)) != ClassDefined.Kind.SOFT_REFERENCE) {
            throw new BadEventException("object " + id + " has an idle time, but is no soft reference");
        }
        heap.softPolicy().used(id, millis);
    }

    /** Lets the next cycle that cannot reach a found object free it. Only while no marking runs. */
    public void forget(long id, int node) {
        Region region = objects.regionOf(node);
        int ordinal = node - region.firstNode();
        region.setFlag(ordinal, Header.KEPT, false);
        // The last marking may now call it dead, and scans skip the dead, so its slots would not be kept up to date.
        Arrays.fill(region.slots(), region.firstSlot(ordinal), region.firstSlot(ordinal + 1), 0);
        objects.ids().remove(id, node);
        heap.softPolicy().forget(id);
    }

    void transfer(Archive archive) {
        seen = archive.value(seen);
    }
}
