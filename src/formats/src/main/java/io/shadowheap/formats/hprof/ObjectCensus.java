package io.shadowheap.formats.hprof;

import io.shadowheap.formats.hprof.Shape.Form;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds and counts each object's shape. */
final class ObjectCensus {
    private static final int CACHE_BITS = 12;

    private record Cached(int tag, long type, int length, Shape shape) {}

    private record Key(Form form, DumpClass type, int length) {}

    final List<Shape> shapes = new ArrayList<>();
    /** Of the last batch. */
    final int[] shapeIndexes = new int[ObjectBatch.CAPACITY];

    private final Map<Key, Shape> shapesByKey = new HashMap<>();
    private final @Nullable Cached[] cache = new Cached[1 << CACHE_BITS];
    private final DumpInput in;
    private final DumpClasses classes;
    private final ThreadNames threadNames;
    private int counted;

    ObjectCensus(DumpInput in, DumpClasses classes, ThreadNames threadNames) {
        this.in = in;
        this.classes = classes;
        this.threadNames = threadNames;
    }

    void count(ObjectBatch batch) throws DamagedDumpException {
        for (counted = countCached(batch, 0); counted < batch.count; counted = countCached(batch, counted + 1)) {
            Shape shape = lookUp(batch, counted);
            shape.count++;
            shapeIndexes[counted] = shape.index;
        }
    }

    /** How many of the last batch were counted: all, or those before the damage. */
    int counted() {
        return counted;
    }

    /** Returns at the first object that needs more than the cache. */
    private int countCached(ObjectBatch batch, int from) {
        int i = from;
        for (; i < batch.count; i++) {
            Cached cached = cache[slot(batch.types[i], batch.lengths[i])];
            if (cached == null
                    || ((cached.type ^ batch.types[i])
                                    | (cached.length ^ batch.lengths[i])
                                    | (cached.tag ^ batch.tags[i]))
                            != 0
                    || batch.addresses[i] <= 0) {
                break;
            }
            cached.shape.count++;
            shapeIndexes[i] = cached.shape.index;
        }
        return i;
    }

    private static int slot(long type, int length) {
        return (int) ((type + ((long) length << 40) + length) * 0x9E3779B97F4A7C15L >>> (Long.SIZE - CACHE_BITS));
    }

    private Shape lookUp(ObjectBatch batch, int i) throws DamagedDumpException {
        int tag = batch.tags[i];
        int length = batch.lengths[i];
        requireAddress(batch.addresses[i]);
        Shape shape;
        if (tag == ObjectBatch.PRIMITIVE_ARRAY) {
            ValueType element = ValueType.of((int) batch.types[i], in);
            if (element == ValueType.REFERENCE) {
                throw in.damage("a primitive array claims to hold references");
            }
            shape = shape(Form.PRIMITIVE_ARRAY, classes.arrayOf(element), element, length);
        } else {
            DumpClass type = classes.at(batch.types[i]);
            classes.link(type);
            boolean whole = tag == ObjectBatch.INSTANCE && length == type.recordBytes;
            int stackSize =
                    whole && type.role == DumpClass.Role.STACK_CHUNK ? type.offsetOf("size", ValueType.INT) : -1;
            if (stackSize >= 0) {
                return shape(
                        Form.STACK_CHUNK,
                        type,
                        ValueType.REFERENCE,
                        (int) in.u4At(batch.bodies[i] + stackSize) & Integer.MAX_VALUE);
            }
            shape = shape(
                    tag == ObjectBatch.INSTANCE ? Form.INSTANCE : Form.OBJECT_ARRAY, type, ValueType.REFERENCE, length);
            if (whole && type.role == DumpClass.Role.THREAD) {
                threadNames.thread(type, batch, i, in);
                return shape;
            }
        }
        cache[slot(batch.types[i], length)] = new Cached(tag, batch.types[i], length, shape);
        return shape;
    }

    Shape countMirror(DumpClass type) throws DamagedDumpException {
        requireAddress(type.address);
        Shape shape = shape(Form.MIRROR, type, ValueType.REFERENCE, 0);
        shape.count++;
        return shape;
    }

    private void requireAddress(long address) throws DamagedDumpException {
        if (address <= 0) {
            throw in.damage("an object has the id 0x" + Long.toHexString(address));
        }
    }

    private Shape shape(Form form, DumpClass type, ValueType element, int length) {
        var key = new Key(form, type, length);
        Shape shape = shapesByKey.get(key);
        if (shape == null) {
            shape = new Shape(shapes.size(), form, type, element, length);
            shapes.add(shape);
            shapesByKey.put(key, shape);
        }
        return shape;
    }
}
