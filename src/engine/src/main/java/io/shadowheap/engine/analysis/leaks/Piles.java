package io.shadowheap.engine.analysis.leaks;

import io.shadowheap.engine.analysis.dominators.DominatorTree;
import io.shadowheap.engine.analysis.paths.Path;
import io.shadowheap.engine.analysis.paths.PathSearch;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.report.Suspect;
import io.shadowheap.engine.sites.FoundSites;
import io.shadowheap.engine.sites.SiteLedger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Measures all accused holders in one pass over the heap: what each retains, and where that was allocated. */
public final class Piles {
    private final ShadowHeap heap;
    private final PathSearch paths;
    private final DominatorTree tree;
    private final FoundSites found;
    private final List<Pile> piles;
    private final @Nullable Pile[] nearestByPath;
    /** Whether a path's members are the holder's own objects or their insides. */
    private final boolean[] isOwnByPath;

    public Piles(
            List<Accusation> accusations, ShadowHeap heap, PathSearch paths, DominatorTree tree, FoundSites found) {
        this.heap = heap;
        this.paths = paths;
        this.tree = tree;
        this.found = found;
        this.piles = accusations.stream()
                .map(accusation -> new Pile(accusation, heap.classes()))
                .toList();
        this.nearestByPath = new Pile[paths.tree().all().size()];
        this.isOwnByPath = new boolean[nearestByPath.length];
        piles.forEach(pile -> nearestByPath[pile.holder.id()] = pile);
        piles.forEach(pile -> claim(pile.holder, pile, true));
    }

    /** Call once, before asking for the suspects. */
    public void measure() {
        for (int place = 1; !piles.isEmpty() && place < tree.end(0); place++) {
            add(place);
        }
    }

    private void add(int place) {
        int pathId = paths.pathIdOf(tree.node(place));
        Pile pile = nearestByPath[pathId];
        if (pile != null) {
            if (isOwnByPath[pathId] && place >= pile.coveredUntil) {
                pile.coveredUntil = tree.end(place);
                pile.retainedBytes += tree.retainedBytes(place);
            }
            bookSite(pile, tree.node(place));
        }
    }

    private void claim(Path path, Pile pile, boolean own) {
        nearestByPath[path.id()] = pile;
        isOwnByPath[path.id()] = own;
        for (Path child : path.children()) {
            if (nearestByPath[child.id()] == null) {
                claim(child, pile, own && !child.isShown());
            }
        }
    }

    private void bookSite(Pile pile, int node) {
        Region region = heap.regionOf(node);
        int ordinal = node - region.firstNode();
        long id = region.id(ordinal);
        if (region.account(ordinal) != 0) {
            pile.bytesByAccount.addTo(region.account(ordinal), region.bytes(ordinal));
        } else if (id != 0 && found.account(id) != 0) {
            pile.bytesByAccount.addTo(found.account(id), found.weightBytes(id));
        }
    }

    /** @param freeHeapBytes null if the heap's limit is unknown */
    public List<Suspect> suspects(SiteLedger ledger, @Nullable Long freeHeapBytes) {
        var distinct = new ArrayList<Pile>();
        for (Pile pile : piles) {
            if (distinct.stream().noneMatch(earlier -> earlier.absorb(pile))) {
                distinct.add(pile);
            }
        }
        return distinct.stream()
                .map(pile -> pile.describe(ledger, freeHeapBytes))
                .toList();
    }
}
