package io.shadowheap.agent.walk;

import io.shadowheap.events.ClassDefined;
import java.util.Arrays;

/**
 * Where the objects of one class id keep their references. It does not refer to the class.
 *
 * <p>A shape is a layout and, for an array, its length. Objects of one shape have the same slots, so when a new object
 * has a dead one's hash, taking it for that one does no harm.
 */
final class Layout {
    /** A longer array of references is scanned in slices of this many. */
    static final int SLICE = 256;

    /** The shape of a slice's record, which stands for no object. */
    static final int SLICE_SHAPE = 1;

    /** One for each length up to a slice, and one for all longer. */
    static final int ARRAY_SHAPES = SLICE + 2;

    /** Of the agent's own classes, which walks pass over. */
    static final Layout OURS = new Layout(0, 0, Form.INSTANCE, ClassDefined.Kind.INSTANCE, new int[0]);

    enum Form {
        INSTANCE,
        REFERENCE,
        OBJECT_ARRAY,
        PRIMITIVE_ARRAY
    }

    final int classId;
    final int firstShape;
    final Form form;
    final ClassDefined.Kind kind;
    final int[] offsets;

    /** Room for the last reference. */
    final int leastBytes;

    // As last defined in the stream.
    int edition = -1;
    int mirrorId;
    int loaderId;

    int lastCount;
    int walksGrown;

    Layout(int classId, int firstShape, Form form, ClassDefined.Kind kind, int[] offsets) {
        this.classId = classId;
        this.firstShape = firstShape;
        this.form = form;
        this.kind = kind;
        this.offsets = offsets;
        this.leastBytes = (Arrays.stream(offsets).max().orElse(0) + Long.BYTES) & -Long.BYTES;
    }

    boolean isArray() {
        return kind == ClassDefined.Kind.ARRAY;
    }

    int shape(int length) {
        return firstShape + (form == Form.OBJECT_ARRAY ? Math.min(length, SLICE + 1) : length % SLICE);
    }

    int slotCount(int length) {
        return form == Form.OBJECT_ARRAY ? length : offsets.length;
    }
}
