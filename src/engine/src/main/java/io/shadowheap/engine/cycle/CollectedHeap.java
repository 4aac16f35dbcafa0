package io.shadowheap.engine.cycle;

import io.shadowheap.engine.cards.OldCards;
import io.shadowheap.engine.cards.RememberedSets;
import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.mark.LastMarking;
import io.shadowheap.engine.references.SoftPolicy;
import io.shadowheap.engine.report.HeapTotals;
import io.shadowheap.engine.roots.RootTable;
import io.shadowheap.engine.sites.SiteLedger;
import java.util.Collection;

/** A heap with the tables that the collector keeps about it, and the two ways in which things leave them all. */
public record CollectedHeap(
        ShadowHeap objects,
        RootTable roots,
        OldCards cards,
        RememberedSets remembered,
        LastMarking lastMarking,
        SoftPolicy softPolicy,
        SiteLedger ledger) {

    static CollectedHeap around(ShadowHeap objects, SiteLedger ledger) {
        return new CollectedHeap(
                objects,
                new RootTable(),
                new OldCards(objects),
                new RememberedSets(objects),
                new LastMarking(),
                new SoftPolicy(),
                ledger);
    }

    /** Strikes a dead object from the books. */
    void release(Region region, int ordinal) {
        long id = region.id(ordinal);
        long bytes = region.bytes(ordinal);
        if (objects.ids().remove(id, region.firstNode() + ordinal)
                && Header.isActiveReference(region.header(ordinal))) {
            softPolicy.forget(id);
        }
        ledger.died(region.account(ordinal), bytes);
        objects.footprint().release(bytes, region.slotCount(ordinal));
    }

    void free(Collection<Region> regions) {
        for (Region region : regions) {
            cards.forget(region);
            remembered.untrack(region);
            lastMarking.forget(region);
        }
        objects.free(regions);
    }

    /** Without liveness. */
    HeapTotals totals() {
        return new HeapTotals(
                objects.footprint().objects(),
                objects.footprint().bytes(),
                null,
                null,
                objects.regionBytes(),
                objects.usedRegions());
    }

    void transfer(Archive archive) {
        objects.transfer(archive);
        roots.transfer(archive);
        cards.transfer(archive);
        remembered.transfer(archive);
        softPolicy.transfer(archive);
        lastMarking.transfer(archive, objects);
    }
}
