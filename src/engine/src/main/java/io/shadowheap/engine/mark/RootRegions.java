package io.shadowheap.engine.mark;

import io.shadowheap.engine.heap.Region;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The survivors of the young cycle that a marking rides on. They are live without a mark, so no trace visits them, and
 * what they refer to must be marked before the next young cycle moves them.
 */
final class RootRegions {
    private final List<Region> regions;
    private final AtomicInteger claimed = new AtomicInteger();
    private final AtomicInteger scanned = new AtomicInteger();

    RootRegions(List<Region> regions) {
        this.regions = List.copyOf(regions);
    }

    boolean areScanned() {
        return scanned.get() == regions.size();
    }

    /** Scans one region, or returns false if all are claimed. */
    boolean scanNext(Marker marker) {
        int position = claimed.getAndUpdate(count -> Math.min(regions.size(), count + 1));
        if (position == regions.size()) {
            return false;
        }
        Region region = regions.get(position);
        marker.reachAll(region.slots(), 0, region.firstSlot(region.count()));
        scanned.incrementAndGet();
        return true;
    }
}
