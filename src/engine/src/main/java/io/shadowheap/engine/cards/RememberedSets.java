package io.shadowheap.engine.cards;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.mark.LastMarking;
import io.shadowheap.engine.work.Crew;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * For each old region that a mixed cycle may collect, the cards of other old regions that point into it. A marking
 * builds the sets from the objects that it left; later stores reach them through the dirty cards that each scan visits.
 */
public final class RememberedSets {
    private final ShadowHeap heap;
    private @Nullable IntOpenHashSet[] cardsByRegion = {};
    private int trackedRegions;

    public RememberedSets(ShadowHeap heap) {
        this.heap = heap;
    }

    /** Starts to track these regions, and no others. */
    public void rebuild(List<Region> tracked, LastMarking marking, Crew crew) {
        cardsByRegion = new IntOpenHashSet[tracked.isEmpty() ? 0 : heap.indexLimit()];
        trackedRegions = tracked.size();
        if (tracked.isEmpty()) {
            return;
        }
        tracked.forEach(region -> cardsByRegion[region.index()] = new IntOpenHashSet());
        List<Region> holders = heap.regions().stream()
                .filter(region -> !region.type().isYoung())
                .toList();
        crew.share(holders.size(), (worker, index) -> addReferencesFrom(holders.get(index), marking));
    }

    private void addReferencesFrom(Region region, LastMarking marking) {
        int[] slots = region.slots();
        Region lastTarget = Region.NONE;
        int lastCard = -1;
        for (int ordinal = 0; ordinal < region.count(); ordinal++) {
            int first = region.firstSlot(ordinal);
            int end = first < region.firstSlot(ordinal + 1) && marking.isDead(region, ordinal)
                    ? first
                    : region.firstSlot(ordinal + 1);
            for (int slot = first; slot < end; slot++) {
                Region target = heap.regionOf(slots[slot]);
                if (target != region && isTracked(target)) {
                    int card = Cards.ofSlot(region, ordinal, slot - first);
                    if (card != lastCard || target != lastTarget) {
                        add(target, card);
                        lastCard = card;
                        lastTarget = target;
                    }
                }
            }
        }
    }

    public boolean isTracked(Region region) {
        return cardsOf(region) != null;
    }

    /** Remembers a card for the tracked regions that some of its slots point into. Any worker may. */
    public void addAll(Region holder, int from, int to, int card) {
        int[] slots = holder.slots();
        for (int slot = from; trackedRegions > 0 && slot < to; slot++) {
            Region target = heap.regionOf(slots[slot]);
            if (target != holder) {
                add(target, card);
            }
        }
    }

    private void add(Region target, int card) {
        IntOpenHashSet cards = cardsOf(target);
        if (cards != null) {
            synchronized (cards) {
                cards.add(card);
            }
        }
    }

    public boolean contains(Region target, int card) {
        IntOpenHashSet cards = cardsOf(target);
        return cards != null && cards.contains(card);
    }

    public int size(Region region) {
        IntOpenHashSet cards = cardsOf(region);
        return cards == null ? 0 : cards.size();
    }

    /** Dirties a region's remembered cards in a table, except those whose own region has gone or is young now. */
    public void mergeInto(CardTable table, Region region) {
        IntOpenHashSet cards = cardsOf(region);
        if (cards != null) {
            cards.forEach(card -> {
                Region holder = heap.region((int) (Cards.address(card) / heap.regionBytes()));
                if (holder != Region.NONE && !holder.type().isYoung()) {
                    table.dirty(card);
                }
            });
        }
    }

    public void untrack(Region region) {
        if (isTracked(region)) {
            cardsByRegion[region.index()] = null;
            trackedRegions--;
        }
    }

    public void clear() {
        Arrays.fill(cardsByRegion, null);
        trackedRegions = 0;
    }

    public void transfer(Archive archive) {
        trackedRegions = archive.value(trackedRegions);
        cardsByRegion = Arrays.copyOf(cardsByRegion, archive.value(cardsByRegion.length));
        for (int index = 0; index < cardsByRegion.length; index++) {
            if (archive.value(cardsByRegion[index] != null)) {
                IntOpenHashSet cards = Objects.requireNonNullElseGet(cardsByRegion[index], IntOpenHashSet::new);
                archive.ints(cards);
                cardsByRegion[index] = cards;
            }
        }
    }

    private @Nullable IntOpenHashSet cardsOf(Region region) {
        int index = region.index();
        return index >= 0 && index < cardsByRegion.length ? cardsByRegion[index] : null;
    }
}
