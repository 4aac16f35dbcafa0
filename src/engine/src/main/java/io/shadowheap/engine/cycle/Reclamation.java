package io.shadowheap.engine.cycle;

import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.RegionType;
import io.shadowheap.engine.mark.LastMarking;
import io.shadowheap.engine.mark.MarkBitmap;
import io.shadowheap.engine.work.Crew;
import java.util.List;

/** Acts on a marking that has just become the last one: what it found dead leaves the heap. */
final class Reclamation {
    private static final int NODES_PER_CLEARING = 1 << 20;

    private final CollectedHeap heap;
    private final LastMarking marking;
    private final Census census;

    Reclamation(CollectedHeap heap, Census census) {
        this.heap = heap;
        this.marking = heap.lastMarking();
        this.census = census;
    }

    /** Frees the ids of dead objects, and cuts the edges that lead to them from objects that were only kept. */
    void releaseDead() {
        if (census.sum(Census.Count::deadObjects) == 0) {
            return;
        }
        for (Region region : census.regions()) {
            int first = region.firstNode();
            int tams = marking.tams(region);
            MarkBitmap marks = marking.finished();
            for (int node = marks.nextUnmarked(first, tams); node < tams; node = marks.nextUnmarked(node + 1, tams)) {
                long header = region.header(node - first);
                if (Header.isKept(header)) {
                    cutEdgesToDead(region, node - first);
                } else if (!Header.isFiller(header)) {
                    heap.release(region, node - first);
                }
            }
        }
    }

    private void cutEdgesToDead(Region region, int ordinal) {
        int[] slots = region.slots();
        for (int slot = region.firstSlot(ordinal); slot < region.firstSlot(ordinal + 1); slot++) {
            Region target = heap.objects().regionOf(slots[slot]);
            if (marking.isDead(target, slots[slot] - target.firstNode())) {
                slots[slot] = 0;
            }
        }
    }

    /** Returns how many dirty cards no remaining object covered. */
    long dropDeadCards() {
        return heap.objects().old().regions().stream()
                .mapToLong(region -> heap.cards().dropDeadCards(region, census.coveredCards()))
                .sum();
    }

    /** Frees the regions with nothing left, and returns how many. The old region being filled stays. */
    int freeEmptyRegions() {
        List<Region> empty = census.regions().stream()
                .filter(region -> region.type() != RegionType.UNKNOWN
                        && region != heap.objects().old().open()
                        && region.head().count() > 0
                        && census.of(region.head()).remainingBytes() == 0)
                .toList();
        heap.free(empty);
        return empty.size();
    }

    /** The work that goes on beside the mutator, which touches neither dead objects nor the spare bitmap. */
    Crew.Steps concurrentWork() {
        List<Region> withDead = census.regions().stream()
                .filter(region ->
                        heap.objects().holds(region) && census.of(region).deadObjects() > 0)
                .toList();
        MarkBitmap spare = marking.spare();
        int clearings = (int) ((spare.nodeLimit() + NODES_PER_CLEARING - 1L) / NODES_PER_CLEARING);
        var scrubs = withDead.stream().map(this::scrubOf).toList();
        return Crew.claiming(scrubs.size() + clearings, (worker, index) -> {
            if (index < scrubs.size()) {
                scrubs.get(index).run();
            } else {
                int from = (index - scrubs.size()) * NODES_PER_CLEARING;
                spare.clear(from, from + Math.min(NODES_PER_CLEARING, spare.nodeLimit() - from));
            }
        });
    }

    /** Looks up the start records now, since the mutator may replace the table that holds them. */
    private Runnable scrubOf(Region region) {
        Runnable repair = region.type() == RegionType.OLD ? heap.cards().starts(region)::repair : () -> {};
        return () -> {
            mergeDeadIntoFillers(region);
            repair.run();
        };
    }

    private void mergeDeadIntoFillers(Region region) {
        int limit = marking.tams(region) - region.firstNode();
        for (int ordinal = 0; ordinal < limit; ordinal++) {
            int start = ordinal;
            while (ordinal < limit && marking.isDead(region, ordinal)) {
                ordinal++;
            }
            if (ordinal > start) {
                region.fill(start, ordinal);
            }
        }
    }
}
