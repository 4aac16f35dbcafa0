package io.shadowheap.engine.cards;

import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;

/** Where cards lie: which one stands for an address, and which for a slot. */
public final class Cards {
    public static final int SHIFT = 9;

    /** A cluster is 64 cards, and so one word of a table. */
    public static final int CLUSTER_SHIFT = 6;

    private Cards() {}

    public static int at(long address) {
        return (int) (address >>> SHIFT);
    }

    public static long address(int card) {
        return (long) card << SHIFT;
    }

    /** An instance's slots all belong to the card of its start; an array's, each to the card that it lies on. */
    public static int ofSlot(Region region, int ordinal, int slot) {
        long offset = Header.isArray(region.header(ordinal))
                ? elementsOffset(region, ordinal) + slot * elementBytes(region, ordinal)
                : region.offset(ordinal);
        return at(region.start() + offset);
    }

    /** The first element at or after an offset in the region, or the array's length. */
    static int elementFrom(Region region, int ordinal, long offset) {
        long stride = elementBytes(region, ordinal);
        long distance = Math.max(0, offset - elementsOffset(region, ordinal));
        return (int) Math.min(region.slotCount(ordinal), (distance + stride - 1) / stride);
    }

    // Streams give no layout, so elements are taken to be equally wide and to end with their array.
    private static long elementBytes(Region region, int ordinal) {
        return region.bytes(ordinal) / region.slotCount(ordinal);
    }

    private static long elementsOffset(Region region, int ordinal) {
        return region.offset(ordinal + 1) - region.slotCount(ordinal) * elementBytes(region, ordinal);
    }
}
