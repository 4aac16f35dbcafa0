package io.shadowheap.engine.mark;

import io.shadowheap.engine.heap.NodeSpace;
import io.shadowheap.engine.heap.Region;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The objects whose fate a trace decides: those of some regions, below each one's top at mark start (TAMS). All others
 * are live without a mark. It is fixed from one {@link #set} to the next, so workers read it while the heap grows.
 */
public final class MarkScope extends Padded {
    private Region[] regions = {};
    private Region[] regionByPage = {};
    private int[] tamsByPage = {};

    /** Takes time for these regions and the ones before, but not for the rest of the heap. */
    void set(List<Region> traced, int nodeLimit) {
        for (Region region : regions) {
            describe(region, Region.NONE, tams(region), 0);
        }
        int pages = NodeSpace.pagesFor(nodeLimit);
        if (pages > tamsByPage.length) {
            regionByPage = new Region[pages + pages / 8];
            tamsByPage = new int[regionByPage.length];
        }
        regions = traced.stream()
                .filter(region -> region.count() > 0)
                .sorted(Comparator.comparingInt(Region::firstNode))
                .toArray(Region[]::new);
        for (Region region : regions) {
            int tams = region.firstNode() + region.count();
            describe(region, region, tams, tams);
        }
    }

    private void describe(Region region, Region owner, int end, int tams) {
        int firstPage = region.firstNode() >>> NodeSpace.PAGE_SHIFT;
        Arrays.fill(regionByPage, firstPage, NodeSpace.pagesFor(end), owner);
        Arrays.fill(tamsByPage, firstPage, NodeSpace.pagesFor(end), tams);
    }

    public boolean contains(int node) {
        int page = node >>> NodeSpace.PAGE_SHIFT;
        int[] tams = tamsByPage;
        return page < tams.length && node < tams[page];
    }

    /** Which of the 64 nodes that share a bitmap's word with this one are in the scope. */
    long bitsAround(int node) {
        int page = node >>> NodeSpace.PAGE_SHIFT;
        int[] tams = tamsByPage;
        int count = page < tams.length ? tams[page] - (node & -Long.SIZE) : 0;
        return count >= Long.SIZE ? -1 : count <= 0 ? 0 : ~(-1L << count);
    }

    /** The first node of the region that is outside the scope. */
    public int tams(Region region) {
        int first = region.firstNode();
        return contains(first) ? tamsAround(first) : first;
    }

    /** The TAMS of the region of a node in the scope. */
    int tamsAround(int node) {
        return tamsByPage[node >>> NodeSpace.PAGE_SHIFT];
    }

    /** In the order of their nodes. */
    public List<Region> regions() {
        return List.of(regions);
    }

    int regionCount() {
        return regions.length;
    }

    Region region(int position) {
        return regions[position];
    }

    Region regionOf(int node) {
        return regionByPage[node >>> NodeSpace.PAGE_SHIFT];
    }
}
