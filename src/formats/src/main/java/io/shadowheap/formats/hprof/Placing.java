package io.shadowheap.formats.hprof;

import io.shadowheap.events.EventSink;
import java.util.List;

/** Sends a dump's objects in the order of their addresses, and frees what the index held of them as it goes. */
final class Placing {
    private final Shape[] shapes;
    private final boolean idsAreAddresses;
    private final EventSink sink;
    private long lastId;
    private long madeUpAddress = RegionSize.SMALLEST;

    Placing(List<Shape> shapes, boolean idsAreAddresses, EventSink sink) {
        this.shapes = shapes.toArray(Shape[]::new);
        this.idsAreAddresses = idsAreAddresses;
        this.sink = sink;
    }

    /** @param followingAddress that of the first object after the page */
    void place(Page page, long followingAddress) {
        for (int i = 0, count = page.count(); i < count; i++) {
            Shape shape = shapes[page.shapeIndex(i)];
            long address = madeUpAddress;
            long bytes = shape.bytes;
            if (idsAreAddresses) {
                address = page.address(i);
                // Should an unknown JDK have fewer hidden fields than we think, its addresses know better.
                bytes = Math.min(bytes, (i + 1 < count ? page.address(i + 1) : followingAddress) - address);
            } else {
                madeUpAddress += bytes;
            }
            sink.placed(++lastId, address, shape.classId, bytes, shape.slotCount);
        }
        page.dropEntries();
    }
}
