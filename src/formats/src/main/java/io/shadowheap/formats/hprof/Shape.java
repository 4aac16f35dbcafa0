package io.shadowheap.formats.hprof;

/** What objects of one class and length have in common. A heap has few shapes, so an object costs only an index. */
final class Shape {
    enum Form {
        INSTANCE,
        OBJECT_ARRAY,
        PRIMITIVE_ARRAY,
        /** A virtual thread's frames: an instance with a stack after its fields. */
        STACK_CHUNK,
        /** The {@code Class} object of {@link Shape#type}. */
        MIRROR
    }

    final int index;
    final Form form;
    final DumpClass type;
    final ValueType elementType;
    /** An instance's bytes in the dump, an array's elements, or a stack's words. */
    final int length;

    long count;
    // Set once the layout is known.
    long bytes;
    int classId;
    int slotCount;

    Shape(int index, Form form, DumpClass type, ValueType elementType, int length) {
        this.index = index;
        this.form = form;
        this.type = type;
        this.elementType = elementType;
        this.length = length;
    }

    boolean isArray() {
        return form == Form.OBJECT_ARRAY || form == Form.PRIMITIVE_ARRAY;
    }
}
