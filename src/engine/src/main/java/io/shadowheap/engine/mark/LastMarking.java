package io.shadowheap.engine.mark;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import java.util.Arrays;

/** The last finished marking's bitmap and tops, which say what is dead while the next marking fills the other bitmap. */
public final class LastMarking {
    private MarkBitmap finished = new MarkBitmap();
    private MarkBitmap spare = new MarkBitmap();

    // By index. A region that was freed since has a successor there, about which this marking knows nothing.
    private Region[] regions = {};
    private int[] tams = {};

    /** The bitmap for the next marking. */
    public MarkBitmap spare() {
        return spare;
    }

    public MarkBitmap finished() {
        return finished;
    }

    /** Makes the marking that filled the spare bitmap the last one. The other bitmap is left to be cleared. */
    public void swap(MarkScope scope, int indexLimit) {
        MarkBitmap next = spare;
        spare = finished;
        finished = next;
        regions = new Region[indexLimit];
        Arrays.fill(regions, Region.NONE);
        tams = new int[indexLimit];
        for (Region region : scope.regions()) {
            regions[region.index()] = region;
            tams[region.index()] = scope.tams(region);
        }
    }

    /** Lets go of a region that is being freed. */
    public void forget(Region region) {
        if (region.index() < regions.length) {
            regions[region.index()] = Region.NONE;
        }
    }

    /** The region's first node that the marking did not judge. */
    public int tams(Region region) {
        int index = region.index();
        return index >= 0 && index < regions.length && regions[index] == region ? tams[index] : region.firstNode();
    }

    /** Whether an object's slots can no longer be trusted: it was unmarked, and its source does not keep it. */
    public boolean isDead(Region region, int ordinal) {
        int node = region.firstNode() + ordinal;
        return node < tams(region) && !finished.isMarked(node) && !Header.isKept(region.header(ordinal));
    }

    /** The first of ordinals {@code from..to)} that is dead, or {@code to}. */
    public int nextDead(Region region, int from, int to) {
        int first = region.firstNode();
        int limit = Math.min(tams(region), first + to);
        int node = finished.nextUnmarked(first + from, limit);
        while (node < limit && !isDead(region, node - first)) {
            node = finished.nextUnmarked(node + 1, limit);
        }
        return node < limit ? node - first : to;
    }

    /** Between markings the spare bitmap is clear. */
    public void transfer(Archive archive, ShadowHeap heap) {
        finished.transfer(archive);
        tams = archive.ints(tams);
        regions = Arrays.copyOf(regions, tams.length);
        Arrays.setAll(regions, index -> heap.transferLink(archive, regions[index]));
    }
}
