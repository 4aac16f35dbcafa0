package io.shadowheap.engine.heap;

import io.shadowheap.events.BadEventException;

/** Lays a dump's objects where its JVM had them. Only the regions that hold something exist. */
public final class DumpLayout {
    private static final long MAX_ADDRESS = 1L << 62;

    private final ShadowHeap heap;
    private final Space space;
    private long nextAddress;
    private long nextRegionStart;
    private long humongousEnd;

    public DumpLayout(ShadowHeap heap) {
        this.heap = heap;
        this.space = new Space(heap, RegionType.UNKNOWN);
    }

    /** Adds an object with null slots, and returns its node. */
    public int place(long address, long header, long bytes, int slotCount) {
        if (address < nextAddress || address > MAX_ADDRESS) {
            throw new BadEventException("an object at 0x" + Long.toHexString(address)
                    + " is out of order: the one before it ends at 0x" + Long.toHexString(nextAddress));
        }
        if (address >= nextRegionStart) {
            openRegion(address, bytes);
        }
        Region region = space.open();
        long gap = address - region.start() - region.top();
        if (gap > 0) {
            append(region, Header.FILLER, gap, 0);
        }
        nextAddress = address + bytes;
        return append(region, header, bytes, slotCount);
    }

    public void finish() {
        closeRegionsBelow(Long.MAX_VALUE);
    }

    private void openRegion(long address, long bytes) {
        long start = address & -heap.regionBytes();
        closeRegionsBelow(start);
        RegionType type = typeAt(start);
        if (address == start && heap.isHumongous(bytes)) {
            type = RegionType.HUMONGOUS_START;
            humongousEnd = address + bytes;
        }
        space.begin(heap.addDumpRegion(start, type, true));
        nextRegionStart = start + heap.regionBytes();
    }

    /** The last object may reach over regions in which nothing starts. */
    private void closeRegionsBelow(long limit) {
        space.retire();
        for (; nextRegionStart < Math.min(nextAddress, limit); nextRegionStart += heap.regionBytes()) {
            heap.addDumpRegion(nextRegionStart, typeAt(nextRegionStart), false);
        }
    }

    private RegionType typeAt(long start) {
        return start < humongousEnd ? RegionType.HUMONGOUS_CONTINUATION : RegionType.UNKNOWN;
    }

    private static int append(Region region, long header, long bytes, int slotCount) {
        if (!region.hasRoomFor(slotCount)) {
            throw new BadEventException("the region at 0x" + Long.toHexString(region.start())
                    + " holds more objects or references than a JVM could put there");
        }
        return region.append(header, bytes, slotCount, 0, 0);
    }
}
