package io.shadowheap.engine.heap;

import io.shadowheap.events.BadEventException;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Hands out node numbers to regions, in runs of pages. An open region reserves all that it could need and gives back the
 * rest when it retires, so numbers stay dense and a bitmap needs about one bit an object.
 */
public final class NodeSpace {
    public static final int PAGE_SHIFT = 8;

    private static final int MAX_PAGES = (1 << (31 - PAGE_SHIFT)) - 1;

    private final BitSet usedPages = new BitSet();
    private Region[] regionByPage = {Region.NONE};

    NodeSpace() {
        usedPages.set(0); // Holds null.
    }

    public static int pagesFor(int nodes) {
        return (nodes + (1 << PAGE_SHIFT) - 1) >>> PAGE_SHIFT;
    }

    Region regionOf(int node) {
        return regionByPage[node >>> PAGE_SHIFT];
    }

    int limit() {
        return usedPages.length() << PAGE_SHIFT;
    }

    /** The first node of the lowest free run that holds so many. */
    int find(int nodes) {
        int pages = pagesFor(nodes);
        int first = firstClearRun(usedPages, pages);
        if (first + pages > MAX_PAGES) {
            throw new BadEventException("the heap has more objects than the limit of about two billion");
        }
        return first << PAGE_SHIFT;
    }

    static int firstClearRun(BitSet used, int length) {
        int first = used.nextClearBit(0);
        for (int end = used.nextSetBit(first); end >= 0 && end - first < length; end = used.nextSetBit(first)) {
            first = used.nextClearBit(end);
        }
        return first;
    }

    void reserve(Region region) {
        int first = region.firstNode() >>> PAGE_SHIFT;
        int end = first + pagesFor(region.nodeCapacity());
        if (end > regionByPage.length) {
            int known = regionByPage.length;
            regionByPage = Arrays.copyOf(regionByPage, Math.max(end, known + known / 2));
            Arrays.fill(regionByPage, known, regionByPage.length, Region.NONE);
        }
        usedPages.set(first, end);
        Arrays.fill(regionByPage, first, end, region);
    }

    /** Gives back a region's pages beyond its first {@code keptNodes}. */
    void release(Region region, int keptNodes) {
        int page = (region.firstNode() >>> PAGE_SHIFT) + pagesFor(keptNodes);
        for (; page < regionByPage.length && regionByPage[page] == region; page++) {
            regionByPage[page] = Region.NONE;
            usedPages.clear(page);
        }
    }
}
