package io.shadowheap.formats.hprof;

import java.util.Arrays;

/** The objects that start in one stretch of addresses: first as a list, and once sealed as a map from address to id. */
final class Page {
    static final int SHIFT = 18;
    static final int MASK = (1 << SHIFT) - 1;
    private static final long[] NONE = {};

    /*
     * An entry:               | offset in the page: 32 | shape index: 32 |
     * A word of a full page:  | id of its first object: 32 | a bit for each of 32 possible starts |
     *
     * A look-up in a full page is one load and a bit count, in a table of a thirty-second of the page's size. A page
     * with few objects keeps only their offsets, so that large arrays cost nothing.
     */
    final long start;
    long firstSegment = Long.MAX_VALUE;
    long lastSegment;
    private long[] entries = NONE;
    private int count;
    private int firstId;
    private long[] words = NONE;
    private int[] offsets = {};

    Page(long start) {
        this.start = start;
    }

    static long entry(long address, int shapeIndex) {
        return (address & MASK) << 32 | shapeIndex;
    }

    void append(long[] more, int moreCount) {
        if (count + moreCount > entries.length) {
            entries = Arrays.copyOf(entries, Math.max(count + moreCount, count + count / 2));
        }
        System.arraycopy(more, 0, entries, count, moreCount);
        count += moreCount;
    }

    /** Sorts the objects and numbers them. Returns how many were dropped because another has their address. */
    int seal(int firstId, int granuleShift) {
        this.firstId = firstId;
        int before = count;
        if (!ascends()) {
            sortAndDropRepeats();
        }
        int wordCount = 1 << (SHIFT - granuleShift - 5);
        if (wordCount > 2 * count) {
            offsets = new int[count];
            Arrays.setAll(offsets, this::offset);
        } else {
            words = new long[wordCount];
            // Backwards, so that each word is left with the id of its first object.
            for (int i = count - 1; i >= 0; i--) {
                int granule = offset(i) >>> granuleShift;
                words[granule >>> 5] =
                        (long) (firstId + i) << 32 | (words[granule >>> 5] & 0xffff_ffffL) | 1L << (granule & 31);
            }
        }
        return before - count;
    }

    private boolean ascends() {
        for (int i = 1; i < count; i++) {
            if (offset(i) <= offset(i - 1)) {
                return false;
            }
        }
        return true;
    }

    private void sortAndDropRepeats() {
        Arrays.sort(entries, 0, count);
        int kept = 1;
        for (int i = 1; i < count; i++) {
            if (offset(i) != offset(kept - 1)) {
                entries[kept++] = entries[i];
            }
        }
        count = kept;
    }

    /** 0 if no object starts there. The offset is a whole number of granules. */
    int idAt(int offset, int granuleShift) {
        if (words.length == 0) {
            int index = Arrays.binarySearch(offsets, offset);
            return index < 0 ? 0 : firstId + index;
        }
        int granule = offset >>> granuleShift;
        long word = words[granule >>> 5];
        int bit = 1 << granule;
        return ((int) word & bit) == 0 ? 0 : (int) (word >>> 32) + Integer.bitCount((int) word & (bit - 1));
    }

    int count() {
        return count;
    }

    long address(int index) {
        return start + offset(index);
    }

    int shapeIndex(int index) {
        return (int) entries[index];
    }

    /** After this, only {@link #idAt} works. */
    void dropEntries() {
        entries = NONE;
    }

    private int offset(int index) {
        return (int) (entries[index] >>> 32);
    }
}
