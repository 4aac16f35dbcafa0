package io.shadowheap.engine.cycle;

import io.shadowheap.engine.cards.CardScan;
import io.shadowheap.engine.cards.Cards;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.heap.Space;
import io.shadowheap.engine.mark.MarkBitmap;
import io.shadowheap.engine.roots.RootProcessor;
import io.shadowheap.engine.work.Crew;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Moves the survivors out of some regions, and points everything at their new places. One thread places them, in the order
 * of their old addresses, so that the heap's layout does not depend on the workers.
 */
final class Relocation {
    private final CollectedHeap heap;
    private final ShadowHeap objects;
    private final List<Region> sources;

    /** New nodes by source region's index and ordinal; null for a region that is no source. */
    private final int[][] forwarding;

    private final long[] survivingBytesByRegion;
    private final List<Destination> destinations = new ArrayList<>();
    private final long[] bytesByAge = new long[Header.MAX_AGE];
    private long movedObjects;
    private long movedBytes;
    private long promotedBytes;

    /** A region that got copies, from an ordinal on. */
    private record Destination(Region region, int from) {}

    Relocation(CollectedHeap heap, List<Region> sources) {
        this.heap = heap;
        this.objects = heap.objects();
        this.sources =
                sources.stream().sorted(Comparator.comparingInt(Region::index)).toList();
        this.forwarding = new int[objects.indexLimit()][];
        this.survivingBytesByRegion = new long[objects.indexLimit()];
    }

    /** Copies what is marked, and releases the rest. Survivors that are too old, or find no room, are promoted. */
    void copy(MarkBitmap survivors, int tenuringThreshold, int maxSurvivorRegions) {
        Space old = objects.old();
        Space survivor = objects.survivor();
        int firstNewOld = old.regions().size();
        int firstNewSurvivor = survivor.regions().size();
        if (old.open() != Region.NONE) {
            destinations.add(new Destination(old.open(), old.open().count()));
        }
        for (Region source : sources) {
            copyRegion(source, survivors, tenuringThreshold, firstNewSurvivor + maxSurvivorRegions);
        }
        survivor.retire();
        addDestinations(old, firstNewOld);
        addDestinations(survivor, firstNewSurvivor);
        heap.cards().cover();
    }

    private void addDestinations(Space space, int first) {
        List<Region> regions = space.regions();
        regions.subList(first, regions.size()).forEach(region -> destinations.add(new Destination(region, 0)));
    }

    private void copyRegion(Region source, MarkBitmap survivors, int tenuringThreshold, int survivorRegionLimit) {
        int[] newNodes = new int[source.count()];
        forwarding[source.index()] = newNodes;
        Space survivor = objects.survivor();
        boolean young = source.type().isYoung();
        for (int ordinal = 0; ordinal < newNodes.length; ordinal++) {
            long header = source.header(ordinal);
            if (!survivors.isMarked(source.firstNode() + ordinal)) {
                if (!Header.isFiller(header)) {
                    heap.release(source, ordinal);
                }
                continue;
            }
            long bytes = source.bytes(ordinal);
            int age = Header.age(header);
            boolean stays = young
                    && age < tenuringThreshold
                    && (survivor.fits(bytes, source.slotCount(ordinal))
                            || survivor.regionCount() < survivorRegionLimit);
            newNodes[ordinal] = move(source, ordinal, stays ? survivor : objects.old(), Header.older(header));
            if (stays) {
                bytesByAge[age] += bytes;
            } else if (young) {
                promotedBytes += bytes;
            }
            if (young) {
                heap.ledger().survived(source.account(ordinal), age, bytes, !stays);
            }
            survivingBytesByRegion[source.index()] += bytes;
            movedObjects++;
            movedBytes += bytes;
        }
    }

    private int move(Region source, int ordinal, Space space, long header) {
        int slotCount = source.slotCount(ordinal);
        long id = source.id(ordinal);
        int node = space.place(header, source.bytes(ordinal), slotCount, id, source.account(ordinal));
        Region to = space.open();
        System.arraycopy(
                source.slots(), source.firstSlot(ordinal), to.slots(), to.firstSlot(node - to.firstNode()), slotCount);
        objects.ids().move(id, source.firstNode() + ordinal, node);
        return node;
    }

    /** Updates the roots, the slots on the write table's dirty cards, and the copies' own; then frees the sources. */
    void finish(CycleDraft draft, RootProcessor roots, CardScan updatePass, Crew crew) {
        draft.phases.time("roots", () -> draft.roots.addAll(roots.evacuate(this::forward)));
        // The copies are not registered yet, so this pass stops below them.
        draft.phases.time(
                "cards", () -> draft.cards.addAll(updatePass.scan(heap.cards().write(), this::updateSlots)));
        draft.phases.time(
                "copies", () -> crew.share(destinations.size(), (worker, i) -> updateCopies(destinations.get(i))));
        for (Destination destination : destinations) {
            if (!destination.region.type().isYoung()) {
                heap.cards().register(destination.region);
            }
        }
        heap.free(sources);
    }

    /** An object's new node; 0 if it died, and the same if it did not move. */
    private int forward(int node) {
        Region region = objects.regionOf(node);
        int[] newNodes = node == 0 || region.index() >= forwarding.length ? null : forwarding[region.index()];
        return newNodes == null ? node : newNodes[node - region.firstNode()];
    }

    /** All young objects have moved, so a target that has not is old. */
    private boolean updateSlots(int worker, Region holder, int from, int to, int card) {
        int[] slots = holder.slots();
        boolean pointsToYoung = false;
        for (int slot = from; slot < to; slot++) {
            int target = forward(slots[slot]);
            if (target != slots[slot]) {
                slots[slot] = target;
                pointsToYoung |= objects.regionOf(target).type().isYoung();
            }
        }
        return pointsToYoung;
    }

    private void updateCopies(Destination destination) {
        Region region = destination.region;
        int[] slots = region.slots();
        boolean old = !region.type().isYoung();
        for (int ordinal = destination.from; ordinal < region.count(); ordinal++) {
            int first = region.firstSlot(ordinal);
            for (int slot = first, end = region.firstSlot(ordinal + 1); slot < end; slot++) {
                slots[slot] = forward(slots[slot]);
                Region target = objects.regionOf(slots[slot]);
                if (old && (target.type().isYoung() || heap.remembered().isTracked(target))) {
                    heap.cards().write().dirty(Cards.ofSlot(region, ordinal, slot - first));
                }
            }
        }
    }

    long survivingBytes(Region source) {
        return survivingBytesByRegion[source.index()];
    }

    long[] bytesByAge() {
        return bytesByAge;
    }

    long movedObjects() {
        return movedObjects;
    }

    long movedBytes() {
        return movedBytes;
    }

    long promotedBytes() {
        return promotedBytes;
    }
}
