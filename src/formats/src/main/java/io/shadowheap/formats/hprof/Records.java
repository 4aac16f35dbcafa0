package io.shadowheap.formats.hprof;

import java.io.IOException;

/**
 * A cursor over a dump's records, those inside its heap segments among them. It reads their heads; the caller may
 * read the rest from the input, and whatever it leaves is skipped.
 */
final class Records {
    static final int END = -1;
    // Outside the heap. These are the format's tags with a high bit, since the heap's tags use the same numbers.
    static final int SYMBOL = 0x101;
    static final int CLASS_NAME = 0x102;
    static final int FRAME = 0x104;
    static final int TRACE = 0x105;
    static final int THREAD_START = 0x10a;
    static final int SEGMENT = 0x11c;
    static final int HEAP_END = 0x12c;
    // Inside the heap. The caller must read a class; any tag not named here is a root's.
    static final int CLASS = 0x20;
    /** Any number of instances and arrays, in {@link #objects}. */
    static final int OBJECTS = 0x21;

    private static final int OUTSIDE = 0x100;
    /** A heap in one record, which the cursor shows as a segment and an end. */
    private static final int WHOLE_HEAP = 0x10c;

    private static final long OPEN = Long.MAX_VALUE;
    /** A longer array is not worth moving into the buffer. */
    private static final int SHORT_ARRAY_BYTES = 4096;

    private final DumpInput in;
    private final int idBytes;
    private long recordEnd;
    private long segmentEnd;
    private long segmentStart;
    private boolean inWholeHeap;
    private boolean metUnfinishedSegment;

    final ObjectBatch objects = new ObjectBatch();
    /** A root's object. */
    long address;
    /** The bytes of a record outside the heap. */
    long length;

    Records(DumpInput in) {
        this.in = in;
        idBytes = in.idBytes();
    }

    int next() throws IOException {
        long position = in.position();
        if (position < recordEnd) {
            skipRest();
            position = recordEnd;
        }
        if (position >= segmentEnd || segmentEnd == OPEN) {
            int tag = nextOutside(position);
            if (tag != 0) {
                return tag;
            }
        }
        in.require(1);
        int tag = in.peek();
        if (ObjectBatch.isObject(tag)) {
            objects(tag);
            return OBJECTS;
        }
        in.take(1);
        if (tag != CLASS) {
            root(tag);
        }
        return tag;
    }

    private void objects(int firstTag) throws IOException {
        int headBytes = ObjectBatch.headBytes(firstTag, idBytes);
        in.require(headBytes);
        in.takeObjects(objects, segmentEnd);
        if (objects.count > 0) {
            return;
        }
        long bodyBytes = objects.lastEnd - objects.bodies[0];
        if (firstTag == ObjectBatch.INSTANCE || bodyBytes <= SHORT_ARRAY_BYTES) {
            in.require(headBytes + bodyBytes);
            in.takeObjects(objects, segmentEnd);
        } else if (objects.lengths[0] < 0) {
            throw in.damage("an array claims " + Integer.toUnsignedString(objects.lengths[0]) + " elements");
        } else {
            in.take(headBytes);
            recordEnd = in.position() + bodyBytes;
            objects.bodies[0] = ObjectBatch.NOT_BUFFERED;
            objects.count = 1;
        }
    }

    private void root(int tag) throws IOException {
        int bytes = Roots.bytesAfterAddress(tag, idBytes);
        if (bytes < 0) {
            throw in.damage("the heap has no records of kind " + tag);
        }
        in.require(idBytes + bytes);
        address = in.id();
        recordEnd = in.position() + bytes;
    }

    /** Returns 0 if the next record is inside the heap after all. */
    private int nextOutside(long position) throws IOException {
        if (inWholeHeap && position == segmentEnd) {
            inWholeHeap = false;
            return HEAP_END;
        }
        if (in.isAtEnd()) {
            return END;
        }
        // Old JVMs write a segment's length last, so a crash leaves it zero; past 4 GiB they let it wrap around.
        if (segmentEnd == OPEN || (segmentEnd != 0 && position > segmentEnd)) {
            int tag = OUTSIDE | in.peek();
            if (tag != SEGMENT && tag != HEAP_END) {
                metUnfinishedSegment |= segmentEnd == OPEN && position == segmentStart + 9;
                segmentEnd = OPEN;
                return 0;
            }
        }
        in.require(9);
        int tag = OUTSIDE | in.u1();
        length = in.u4At(in.take(8) + 4);
        if (tag == SEGMENT || tag == WHOLE_HEAP) {
            inWholeHeap = tag == WHOLE_HEAP;
            segmentStart = position;
            segmentEnd = length == 0 ? OPEN : in.position() + length;
            return SEGMENT;
        } else if (tag == OUTSIDE) {
            throw in.damage("there are no records of kind 0");
        } else {
            segmentEnd = 0;
            recordEnd = in.position() + length;
        }
        return tag;
    }

    /** Makes sure that all of the current record is in the file. */
    void skipRest() throws IOException {
        in.skip(Math.max(0, recordEnd - in.position()));
    }

    /** Passes over the segment that {@link #next} has just returned, if its length is known. */
    void skipSegment() {
        if (segmentEnd != OPEN) {
            recordEnd = segmentEnd;
        }
    }

    /** Where the current segment's header is. */
    long segmentStart() {
        return segmentStart;
    }

    boolean metUnfinishedSegment() {
        return metUnfinishedSegment;
    }
}
