package io.shadowheap.engine.heap;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.events.BadEventException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A heap's shape, in equal regions. Only the thread that applies events changes its structure; workers read it, and
 * write slots while that thread waits.
 */
public final class ShadowHeap {
    /** One cluster of cards. */
    public static final long MIN_REGION_BYTES = 32 << 10;

    public static final long MAX_REGION_BYTES = 512 << 20;

    private static final int USUAL_MIN_OBJECT_BYTES = 16;
    private static final int MIN_OBJECT_BYTES = 8;

    private final long regionBytes;
    private final ClassTable classes;
    private final Footprint footprint;
    private final NodeSpace nodes = new NodeSpace();
    private final NodeIndex ids = new NodeIndex();
    private final List<Region> regionByIndex = new ArrayList<>();
    private final BitSet usedIndexes = new BitSet();
    private final Space eden = new Space(this, RegionType.EDEN);
    private final Space survivor = new Space(this, RegionType.SURVIVOR);
    private final Space old = new Space(this, RegionType.OLD);
    private int usedRegions;

    /** @param memoryLimit the most bytes of our own memory that this heap may take */
    public ShadowHeap(long regionBytes, ClassTable classes, long memoryLimit) {
        this.regionBytes = checkedRegionBytes(regionBytes);
        this.classes = classes;
        this.footprint = new Footprint(memoryLimit);
    }

    public static long checkedRegionBytes(long bytes) {
        if (Long.bitCount(bytes) != 1 || bytes < MIN_REGION_BYTES || bytes > MAX_REGION_BYTES) {
            throw new BadEventException("a region size of " + bytes + " is not a power of two from 32 KiB to 512 MiB");
        }
        return bytes;
    }

    public long regionBytes() {
        return regionBytes;
    }

    public ClassTable classes() {
        return classes;
    }

    public NodeIndex ids() {
        return ids;
    }

    public Footprint footprint() {
        return footprint;
    }

    public Space eden() {
        return eden;
    }

    public Space survivor() {
        return survivor;
    }

    public Space old() {
        return old;
    }

    /** One more than the highest node. */
    public int nodeLimit() {
        return nodes.limit();
    }

    /** {@link Region#NONE} for null, and for a number below {@link #nodeLimit} that no region has. */
    public Region regionOf(int node) {
        return nodes.regionOf(node);
    }

    public long header(int node) {
        Region region = regionOf(node);
        return region.header(node - region.firstNode());
    }

    public long bytes(int node) {
        Region region = regionOf(node);
        return region.bytes(node - region.firstNode());
    }

    public long id(int node) {
        Region region = regionOf(node);
        return region.id(node - region.firstNode());
    }

    /** One more than the highest index that a region ever had. */
    public int indexLimit() {
        return regionByIndex.size();
    }

    /** {@link Region#NONE} if the index is free. */
    public Region region(int index) {
        return regionByIndex.get(index);
    }

    /** All regions in use, in address order. */
    public List<Region> regions() {
        return usedIndexes.stream().mapToObj(regionByIndex::get).toList();
    }

    public int usedRegions() {
        return usedRegions;
    }

    public int youngRegions() {
        return eden.regionCount() + survivor.regionCount();
    }

    public int humongousRegions() {
        return usedRegions - youngRegions() - old.regionCount();
    }

    public boolean holds(Region region) {
        return region != Region.NONE && region(region.index()) == region;
    }

    public boolean isHumongous(long bytes) {
        return bytes > regionBytes / 2;
    }

    public int regionsFor(long bytes) {
        return (int) ((bytes + regionBytes - 1) / regionBytes);
    }

    /** Gives an object consecutive regions of its own, and returns its node. */
    public int placeHumongous(long header, long bytes, int slotCount, long id, int account) {
        int span = regionsFor(bytes);
        int first = NodeSpace.firstClearRun(usedIndexes, span);
        Region head = add(first, first * regionBytes, RegionType.HUMONGOUS_START, 1, true);
        for (int index = first + 1; index < first + span; index++) {
            add(index, index * regionBytes, RegionType.HUMONGOUS_CONTINUATION, 0, true)
                    .continues(head);
        }
        return head.append(header, bytes, slotCount, id, account);
    }

    /** Frees retired regions, whose objects have died or moved. */
    public void free(Collection<Region> regions) {
        for (Region region : regions) {
            nodes.release(region, 0);
            regionByIndex.set(region.index(), Region.NONE);
            usedIndexes.clear(region.index());
            usedRegions--;
        }
        eden.dropFreed();
        survivor.dropFreed();
        if (regions.stream().anyMatch(region -> region.type() == RegionType.OLD)) {
            old.dropFreed();
        }
    }

    Region addRegion(RegionType type) {
        int index = usedIndexes.nextClearBit(0);
        return add(index, index * regionBytes, type, (int) (regionBytes / USUAL_MIN_OBJECT_BYTES), true);
    }

    Region addDumpRegion(long start, RegionType type, boolean hasObjects) {
        return add(indexLimit(), start, type, hasObjects ? (int) (regionBytes / MIN_OBJECT_BYTES) + 1 : 0, false);
    }

    void trim(Region retired) {
        nodes.release(retired, retired.count());
    }

    /** Not for a dump, whose heap is of no use once it is marked. */
    public void transfer(Archive archive) {
        int indexLimit = archive.value(indexLimit());
        for (int index = 0; index < indexLimit; index++) {
            if (index == indexLimit()) {
                regionByIndex.add(Region.NONE);
            }
            if (archive.value(usedIndexes.get(index))) {
                transferRegion(archive, index);
            }
        }
        eden.transfer(archive);
        survivor.transfer(archive);
        old.transfer(archive);
        ids.transfer(archive);
        footprint.transfer(archive);
    }

    /** Transfers which region is meant, and not its content. */
    public Region transferLink(Archive archive, @Nullable Region region) {
        int index = archive.value(region == null ? -1 : region.index());
        return index < 0 ? Region.NONE : region(index);
    }

    private void transferRegion(Archive archive, int index) {
        Region region = region(index);
        RegionType type = archive.value(region.type());
        int firstNode = archive.value(region.firstNode());
        boolean open = region == eden.open() || region == survivor.open() || region == old.open();
        int nodeCapacity = archive.value(open ? region.nodeCapacity() : region.count());
        int head = archive.value(region.head().index());
        if (archive.isRestoring()) {
            region = install(new Region(index, index * regionBytes, type, firstNode, nodeCapacity, true));
            region.continues(region(head));
        }
        region.transfer(archive);
    }

    private Region add(int index, long start, RegionType type, int nodeCapacity, boolean keepsIds) {
        int firstNode = nodeCapacity == 0 ? 0 : nodes.find(nodeCapacity);
        return install(new Region(index, start, type, firstNode, nodeCapacity, keepsIds));
    }

    private Region install(Region region) {
        int index = region.index();
        nodes.reserve(region);
        if (index == regionByIndex.size()) {
            regionByIndex.add(region);
        } else {
            regionByIndex.set(index, region);
        }
        usedIndexes.set(index);
        usedRegions++;
        return region;
    }
}
