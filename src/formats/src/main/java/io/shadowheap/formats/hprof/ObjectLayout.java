package io.shadowheap.formats.hprof;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How large the JVM made each object. A dump does not say: it lists only the fields, with references at full width. */
final class ObjectLayout {
    /**
     * @param arrayBase where the elements of an {@code int[]} start
     * @param fillsInheritedHoles true from JDK 15 on
     */
    record Settings(
            int headerBytes,
            int referenceBytes,
            int arrayBase,
            int wordBytes,
            int alignment,
            boolean fillsInheritedHoles) {}

    private final Settings settings;
    private final HiddenFields hidden;
    private final @Nullable DumpClass classClass;
    private final Map<DumpClass, FieldPacking> packings = new IdentityHashMap<>();

    ObjectLayout(Settings settings, DumpClasses classes) {
        this.settings = settings;
        hidden = new HiddenFields(classes, settings.wordBytes);
        classClass = classes.find(0, "java.lang.Class");
    }

    long bytes(Shape shape) {
        return aligned(
                switch (shape.form) {
                    case INSTANCE ->
                        shape.type.isLinked() ? packing(shape.type).bytes() : settings.headerBytes + shape.length;
                    case OBJECT_ARRAY, PRIMITIVE_ARRAY ->
                        arrayBytes(shape.elementType.bytes(settings.referenceBytes), shape.length);
                    case STACK_CHUNK -> aligned(packing(shape.type).bytes()) + stackBytes(shape.length);
                    case MIRROR -> mirrorBytes(shape.type.record == null ? List.of() : shape.type.record.statics());
                });
    }

    private long arrayBytes(int elementBytes, long length) {
        return FieldPacking.roundUp(settings.arrayBase, elementBytes) + length * elementBytes;
    }

    /** The frames are followed by a bit for each place in them that can hold a reference. */
    private long stackBytes(long words) {
        long bytes = words * settings.wordBytes;
        return bytes + FieldPacking.roundUp(bytes / settings.referenceBytes, 8 * settings.wordBytes) / 8;
    }

    /** Static fields follow those of {@code Class} itself: the references, then the others by falling size. */
    private long mirrorBytes(List<ClassRecord.Static> statics) {
        long end = aligned(
                classClass != null && classClass.isLinked()
                        ? packing(classClass).bytes()
                        : settings.headerBytes);
        long primitiveBytes = 0;
        int widest = 1;
        for (ClassRecord.Static field : statics) {
            if (field.type() != ValueType.REFERENCE) {
                primitiveBytes += field.type().bytes(0);
                widest = Math.max(widest, field.type().bytes(0));
            } else if (field.takesRoom()) {
                end += settings.referenceBytes;
            }
        }
        return FieldPacking.roundUp(end, widest) + primitiveBytes;
    }

    private FieldPacking packing(DumpClass type) {
        FieldPacking packing = packings.get(type);
        if (packing == null) {
            packing = type.superclass == null
                    ? new FieldPacking(settings)
                    : packing(type.superclass).forSubclass();
            hidden.pack(type, packing);
            packings.put(type, packing);
        }
        return packing;
    }

    private long aligned(long bytes) {
        return FieldPacking.roundUp(bytes, settings.alignment);
    }
}
