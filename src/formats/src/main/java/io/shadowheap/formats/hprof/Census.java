package io.shadowheap.formats.hprof;

import io.shadowheap.formats.hprof.Shape.Form;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first pass over a dump: everything but its objects' references. It keeps what comes before any damage. */
final class Census {

    final Symbols symbols = new Symbols();
    final AddressIndex index = new AddressIndex();
    final List<Shape> shapes;
    final Roots roots = new Roots();
    final ThreadNames threadNames = new ThreadNames();
    final DumpClasses classes;
    final int idBytes;

    private final DumpInput in;
    private final Records records;
    private final ObjectCensus objectCensus;
    private final long memoryBytes;
    private long objects;
    private boolean outOfRoom;
    private boolean heapBegun;
    private boolean heapEnded;
    private boolean hasSecondHeap;
    private @Nullable String fault;

    /** @param memoryBytes past this much, objects are only counted */
    Census(DumpInput in, long memoryBytes) {
        this.in = in;
        this.memoryBytes = memoryBytes;
        idBytes = in.idBytes();
        records = new Records(in);
        classes = new DumpClasses(symbols, idBytes);
        objectCensus = new ObjectCensus(in, classes, threadNames);
        shapes = objectCensus.shapes;
    }

    void take() throws IOException {
        try {
            boolean more = true;
            while (more) {
                more = read(records.next());
            }
            if (heapBegun && !heapEnded) {
                throw in.cutShort();
            }
        } catch (DamagedDumpException e) {
            fault = heapEnded ? null : e.getMessage();
        }
        classes.recorded().forEach(classes::link);
    }

    /** Returns whether to go on. */
    private boolean read(int tag) throws IOException {
        if (tag == Records.END) {
            return false;
        } else if (tag == Records.OBJECTS) {
            records.skipRest();
            try {
                objectCensus.count(records.objects);
            } finally {
                add(records.objects.addresses, objectCensus.shapeIndexes, objectCensus.counted());
            }
        } else if (tag == Records.CLASS) {
            DumpClass type = classes.add(ClassRecord.read(in, symbols));
            if (type != null) {
                add(new long[] {type.address}, new int[] {objectCensus.countMirror(type).index}, 1);
            }
        } else if (tag < Records.SYMBOL) {
            roots.read(tag, records.address, in);
        } else if (tag == Records.SEGMENT) {
            hasSecondHeap = heapEnded;
            heapBegun = true;
            index.segment(records.segmentStart());
        } else {
            heapEnded |= heapBegun && tag == Records.HEAP_END;
            symbols.read(tag, records.length, in);
        }
        return !hasSecondHeap;
    }

    private void add(long[] addresses, int[] shapeIndexes, int count) {
        objects += count;
        outOfRoom |= index.bytesUsed() > memoryBytes || objects > DumpReader.MAX_OBJECTS;
        if (!outOfRoom) {
            index.add(addresses, shapeIndexes, count);
        }
    }

    long objects() {
        return objects;
    }

    boolean isOutOfRoom() {
        return outOfRoom;
    }

    /** JDK 21 dumps the objects that hold parked virtual threads' frames, but not the references in those frames. */
    boolean lacksVirtualStacks() {
        return shapes.stream().anyMatch(shape -> shape.form == Form.STACK_CHUNK)
                && Arrays.stream(roots.threadAddresses()).noneMatch(threadNames::isVirtual);
    }

    boolean hasSecondHeap() {
        return hasSecondHeap;
    }

    boolean metUnfinishedSegment() {
        return records.metUnfinishedSegment();
    }

    /** Why the heap could not be read to its end, as words that complete "the dump ...". */
    @Nullable
    String fault() {
        return fault;
    }
}
