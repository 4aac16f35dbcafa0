package io.shadowheap.formats.hprof;

import io.shadowheap.formats.hprof.Shape.Form;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first pass over a dump: everything but its objects' references. It keeps what comes before any damage. */
final class Census {
    private static final int MEMORY_CHECK_INTERVAL = 1 << 16;

    final Symbols symbols = new Symbols();
    final AddressIndex index = new AddressIndex();
    final List<Shape> shapes = new ArrayList<>();
    final Roots roots = new Roots();
    final ThreadNames threadNames = new ThreadNames();
    final DumpClasses classes;
    final int idBytes;

    private final DumpInput in;
    private final Records records;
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
    }

    void take() throws IOException {
        try {
            boolean more = true;
            while (more) {
                more = readSome();
            }
            if (heapBegun && !heapEnded) {
                throw in.cutShort();
            }
        } catch (DamagedDumpException e) {
            fault = heapEnded ? null : e.getMessage();
        }
        classes.recorded().forEach(classes::link);
    }

    /** Returns now and then, so that the compiler sees a method that is called often and not one endless loop. */
    private boolean readSome() throws IOException {
        for (int left = 256; left > 0; left--) {
            int tag = records.next();
            if (tag == Records.INSTANCE) {
                instance();
            } else if (tag == Records.PRIMITIVE_ARRAY) {
                add(records.address, shape(Form.PRIMITIVE_ARRAY, classes.arrayOf(records.elementType), records.length));
            } else if (tag == Records.OBJECT_ARRAY) {
                records.skipRest();
                add(records.address, shape(Form.OBJECT_ARRAY, classes.at(records.classAddress), records.length));
            } else if (!readOther(tag)) {
                return false;
            }
        }
        return true;
    }

    private boolean readOther(int tag) throws IOException {
        if (tag == Records.END) {
            return false;
        } else if (tag == Records.CLASS) {
            DumpClass type = classes.add(ClassRecord.read(in, symbols));
            if (type != null) {
                add(type.address, newShape(Form.MIRROR, type, 0));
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

    private void instance() throws IOException {
        DumpClass type = classes.at(records.classAddress);
        Shape shape = shape(Form.INSTANCE, type, records.length);
        if (type.role != DumpClass.Role.PLAIN && type.role != DumpClass.Role.STRING) {
            shape = special(type, shape);
        }
        add(records.address, shape);
    }

    private Shape special(DumpClass type, Shape usual) {
        if (records.length != type.recordBytes) {
            return usual;
        }
        if (type.role == DumpClass.Role.THREAD) {
            threadNames.thread(type, records, in);
            return usual;
        }
        int size = type.offsetOf("size", ValueType.INT);
        return size < 0 ? usual : shape(Form.STACK_CHUNK, type, in.u4At(records.body + size) & Integer.MAX_VALUE);
    }

    private Shape shape(Form form, DumpClass type, long length) {
        Shape shape = type.shapes.find(form, (int) length);
        if (shape == null) {
            classes.link(type);
            shape = newShape(form, type, (int) length);
            type.shapes.add(shape);
        }
        return shape;
    }

    private Shape newShape(Form form, DumpClass type, int length) {
        ValueType element = form == Form.PRIMITIVE_ARRAY ? records.elementType : ValueType.REFERENCE;
        var shape = new Shape(shapes.size(), form, type, element, length);
        shapes.add(shape);
        return shape;
    }

    private void add(long address, Shape shape) throws DamagedDumpException {
        if (address <= 0) {
            throw in.damage("an object has the id 0x" + Long.toHexString(address));
        }
        shape.count++;
        if (++objects % MEMORY_CHECK_INTERVAL == 0) {
            outOfRoom |= index.bytesUsed() > memoryBytes || objects > DumpReader.MAX_OBJECTS;
        }
        if (!outOfRoom) {
            index.add(address, shape);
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
