package io.shadowheap.formats.hprof;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a dump's objects in any order, and then numbers them from 1 by address. Once it is sealed, any thread may look
 * up ids.
 */
final class AddressIndex {
    /** What an object costs until it is placed, and a page for good; both with room for their arrays' growth. */
    private static final int BYTES_PER_OBJECT = 12;

    private static final int BYTES_PER_PAGE = 160;
    private static final int MAX_GRANULE_SHIFT = 8;
    private static final int MAX_DIRECT_PAGES = 1 << 20;

    private final Long2ObjectOpenHashMap<Page> pagesByNumber = new Long2ObjectOpenHashMap<>(1 << 10, 0.5f);
    // Most dumps list a page's objects in one go, so that the page can take an array of just their size.
    private final long[] run = new long[(1 << (Page.SHIFT - 4)) + ObjectBatch.CAPACITY];
    private int runLength;
    private long runPageNumber = -1;
    private long segmentStart;
    private long addressBits;
    private long objects;
    private long repeats;

    private List<Page> pages = List.of();
    private @Nullable Page[] directory = {};
    private long firstPageNumber;
    private int granuleShift;

    /** The objects to come lie in the segment at this place in the file. */
    void segment(long start) {
        endRun();
        segmentStart = start;
    }

    void add(long[] addresses, int[] shapeIndexes, int count) {
        for (int i = 0; i < count; i = addToRun(addresses, shapeIndexes, i, count)) {
            if (addresses[i] >>> Page.SHIFT != runPageNumber || runLength + count > run.length) {
                endRun();
                runPageNumber = addresses[i] >>> Page.SHIFT;
            }
        }
    }

    /** Returns at the first object of another page. */
    private int addToRun(long[] addresses, int[] shapeIndexes, int from, int count) {
        int i = from;
        long bits = 0;
        for (; i < count && addresses[i] >>> Page.SHIFT == runPageNumber; i++) {
            run[runLength + i - from] = Page.entry(addresses[i], shapeIndexes[i]);
            bits |= addresses[i];
        }
        runLength += i - from;
        addressBits |= bits;
        return i;
    }

    private void endRun() {
        if (runLength > 0) {
            Page page = pagesByNumber.get(runPageNumber);
            if (page == null) {
                page = new Page(runPageNumber << Page.SHIFT);
                pagesByNumber.put(runPageNumber, page);
            }
            page.append(run, runLength);
            page.firstSegment = Math.min(page.firstSegment, segmentStart);
            page.lastSegment = segmentStart;
            objects += runLength;
            runLength = 0;
        }
    }

    long bytesUsed() {
        return bytesFor(objects) + (long) pagesByNumber.size() * BYTES_PER_PAGE;
    }

    static long bytesFor(long objects) {
        return objects * BYTES_PER_OBJECT;
    }

    void seal() {
        endRun();
        granuleShift = Math.min(MAX_GRANULE_SHIFT, Long.numberOfTrailingZeros(addressBits));
        pages = pagesByNumber.values().stream()
                .sorted(Comparator.comparingLong(page -> page.start))
                .toList();
        int nextId = 1;
        for (Page page : pages) {
            repeats += page.seal(nextId, granuleShift);
            nextId += page.count();
        }
        objects = nextId - 1;
        firstPageNumber = pages.get(0).start >>> Page.SHIFT;
        long span = (pages.get(pages.size() - 1).start >>> Page.SHIFT) - firstPageNumber + 1;
        directory = new Page[(int) Math.min(span, MAX_DIRECT_PAGES)];
        for (Page page : pages) {
            long index = (page.start >>> Page.SHIFT) - firstPageNumber;
            if (index < directory.length) {
                directory[(int) index] = page;
            }
        }
    }

    /** 0 for null, and for an address where the dump has no object. */
    int idAt(long address) {
        Page page = address == 0 ? null : pageOf(address);
        return page == null || Long.numberOfTrailingZeros(address) < granuleShift
                ? 0
                : page.idAt((int) address & Page.MASK, granuleShift);
    }

    @Nullable
    Page pageOf(long address) {
        long index = (address >>> Page.SHIFT) - firstPageNumber;
        return index >= 0 && index < directory.length
                ? directory[(int) index]
                : pagesByNumber.get(address >>> Page.SHIFT);
    }

    /** By address. */
    List<Page> pages() {
        return pages;
    }

    long objects() {
        return objects;
    }

    /** Objects that were dropped because another has their address. */
    long repeats() {
        return repeats;
    }

    /** The largest power of two, up to 256, that divides every address. */
    int alignment() {
        return 1 << granuleShift;
    }
}
