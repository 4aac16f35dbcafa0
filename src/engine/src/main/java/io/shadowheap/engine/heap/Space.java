package io.shadowheap.engine.heap;

import io.shadowheap.engine.checkpoint.Archive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The regions of one type, which are filled one at a time, each from bottom to top. */
public final class Space {
    private final ShadowHeap heap;
    private final RegionType type;
    private final List<Region> regions = new ArrayList<>();
    private Region open = Region.NONE;
    private Region spareColumns = emptyColumns();

    Space(ShadowHeap heap, RegionType type) {
        this.heap = heap;
        this.type = type;
    }

    /** In the order of retirement. */
    public List<Region> regions() {
        return Collections.unmodifiableList(regions);
    }

    public int regionCount() {
        return regions.size();
    }

    /** The region being filled, or {@link Region#NONE}. */
    public Region open() {
        return open;
    }

    /** Whether an object fits without another region. */
    public boolean fits(long bytes, int slotCount) {
        return open.top() + bytes <= heap.regionBytes() && open.hasRoomFor(slotCount);
    }

    /** Adds an object of at most half a region, with null slots, and returns its node. */
    public int place(long header, long bytes, int slotCount, long id, int account) {
        if (!fits(bytes, slotCount)) {
            retire();
            begin(heap.addRegion(type));
        }
        return open.append(header, bytes, slotCount, id, account);
    }

    /** Closes the open region, if there is one. */
    public void retire() {
        if (open != Region.NONE) {
            spareColumns = emptyColumns();
            spareColumns.inheritColumns(open);
            heap.trim(open);
            open = Region.NONE;
        }
    }

    /** Regions grow in one set of columns that is passed on, so filling one leaves no garbage. */
    void begin(Region region) {
        assert open == Region.NONE : open;
        region.inheritColumns(spareColumns);
        regions.add(region);
        open = region;
    }

    void dropFreed() {
        regions.removeIf(region -> !heap.holds(region));
    }

    void transfer(Archive archive) {
        archive.each(regions, region -> heap.transferLink(archive, region));
        open = heap.transferLink(archive, open);
    }

    private static Region emptyColumns() {
        return new Region(-1, 0, RegionType.UNKNOWN, 0, 0, false);
    }
}
