package io.shadowheap.formats.hprof;

import java.util.List;

/**
 * Infers G1's region size from a dump. No object crosses a region's end unless it is humongous, which rules out the
 * sizes that are too small. Where too little of the heap is in use to decide, G1's own default for the heap does.
 */
final class RegionSize {
    static final long SMALLEST = 1 << 20;
    private static final long LARGEST_DEFAULT = 32 << 20;
    private static final int REGIONS_PER_HEAP = 2048;
    /** So many objects that start exactly on a boundary are no accident. */
    private static final int CONVINCING_STARTS = 4;

    private RegionSize() {}

    static long infer(List<Page> pages, List<Shape> shapes) {
        long usual = usual(pages);
        for (long size = SMALLEST; size <= LARGEST_DEFAULT; size *= 2) {
            if (isNeverCrossed(size, pages, shapes)
                    && (size >= usual || startsOnOddBoundaries(size, pages) >= CONVINCING_STARTS)) {
                return size;
            }
        }
        return usual;
    }

    /** With compressed references, HotSpot has the heap end at 4 or 32 GiB; so its start tells its size. */
    private static long usual(List<Page> pages) {
        long start = pages.get(0).start;
        long last = pages.get(pages.size() - 1).start;
        long end = last < 4L << 30 ? 4L << 30 : last < 32L << 30 ? 32L << 30 : last;
        long size = Math.max(SMALLEST, (end - start) / REGIONS_PER_HEAP);
        return Math.min(LARGEST_DEFAULT, Long.highestOneBit(2 * size - 1));
    }

    /** Regions are made of whole pages, so only a page's last object can cross. */
    private static boolean isNeverCrossed(long size, List<Page> pages, List<Shape> shapes) {
        for (Page page : pages) {
            int last = page.count() - 1;
            long offset = page.address(last) & (size - 1);
            if (offset != 0 && offset + shapes.get(page.shapeIndex(last)).bytes > size) {
                return false;
            }
        }
        return true;
    }

    private static long startsOnOddBoundaries(long size, List<Page> pages) {
        return pages.stream()
                .filter(page -> Long.lowestOneBit(page.address(0)) == size)
                .count();
    }
}
