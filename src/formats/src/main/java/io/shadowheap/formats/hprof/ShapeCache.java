package io.shadowheap.formats.hprof;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import org.jspecify.annotations.Nullable;

/** One class's shapes. Most classes have only one. */
final class ShapeCache {
    private @Nullable Shape first;
    private @Nullable Long2ObjectOpenHashMap<Shape> others;

    @Nullable
    Shape find(Shape.Form form, int length) {
        if (first != null && first.length == length && first.form == form) {
            return first;
        }
        return others == null ? null : others.get(key(form, length));
    }

    void add(Shape shape) {
        if (first == null) {
            first = shape;
            return;
        }
        if (others == null) {
            others = new Long2ObjectOpenHashMap<>(16, 0.5f);
        }
        others.put(key(shape.form, shape.length), shape);
    }

    private static long key(Shape.Form form, int length) {
        return (long) length << 3 | form.ordinal();
    }
}
