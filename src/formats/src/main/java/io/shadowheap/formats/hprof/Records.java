package io.shadowheap.formats.hprof;

import java.io.IOException;

/**
 * A cursor over a dump's records, those inside its heap segments among them. It reads the heads of objects into its own
 * fields; the caller may read the rest from the input, and whatever it leaves is skipped.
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
    static final int INSTANCE = 0x21;
    static final int OBJECT_ARRAY = 0x22;
    static final int PRIMITIVE_ARRAY = 0x23;

    private static final int OUTSIDE = 0x100;
    /** A heap in one record, which the cursor shows as a segment and an end. */
    private static final int WHOLE_HEAP = 0x10c;

    private static final long OPEN = Long.MAX_VALUE;
    /** No longer array is a thread's name to us, and so none is read. */
    private static final int SHORT_ARRAY_BYTES = 1024;

    private final DumpInput in;
    private final int idBytes;
    private long recordEnd;
    private long segmentEnd;
    private long segmentStart;
    private boolean inWholeHeap;
    private boolean metUnfinishedSegment;

    long address;
    long classAddress;
    /** An array's elements, or else the record's bytes. */
    long length;

    ValueType elementType = ValueType.BYTE;
    /** The input's index of an instance's fields or a short primitive array's elements, or -1. */
    int body;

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
        int tag = in.u1();
        if (tag == INSTANCE) {
            instance();
        } else if (tag == PRIMITIVE_ARRAY) {
            primitiveArray();
        } else if (tag == OBJECT_ARRAY) {
            objectArray();
        } else if (tag != CLASS) {
            root(tag);
        }
        return tag;
    }

    private void instance() throws IOException {
        in.require(2L * idBytes + 8);
        int head = in.take(2 * idBytes + 8);
        address = in.idAt(head);
        classAddress = in.idAt(head + idBytes + 4);
        length = in.u4At(head + 2 * idBytes + 4);
        in.require(length);
        body = in.take((int) length);
    }

    private void primitiveArray() throws IOException {
        arrayHead(1);
        elementType = ValueType.read(in);
        long bytes = length * elementType.bytes(idBytes);
        if (bytes <= SHORT_ARRAY_BYTES) {
            in.require(bytes);
            body = in.take((int) bytes);
        } else {
            in.skip(bytes);
            body = -1;
        }
    }

    private void objectArray() throws IOException {
        arrayHead(idBytes);
        classAddress = in.id();
        recordEnd = in.position() + length * idBytes;
    }

    private void arrayHead(int typeBytes) throws IOException {
        in.require(idBytes + 8L + typeBytes);
        address = in.id();
        length = in.u4At(in.take(8) + 4);
        if (length > Integer.MAX_VALUE) {
            throw in.damage("an array claims " + length + " elements");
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
        in.skip(recordEnd - in.position());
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
