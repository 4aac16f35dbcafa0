package io.shadowheap.engine.heap;

import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.ClassDefined.Kind;

/**
 * An object's header: all that a trace needs to know of it, in one load.
 *
 * <pre>
 *   62         61     60..58   57..54   53..32   31..0
 * | enqueued | kept | kind   | age    | class  | index of its first slot in the region |
 * </pre>
 *
 * Class 0 is a filler: dead space that no reference points to.
 */
public final class Header {
    public static final long FILLER = 0;

    /** The source decides when this object is gone, so it stays even while a marking cannot reach it. */
    public static final long KEPT = 1L << 61;

    /** A final reference that awaits its finalizer, and meanwhile holds its referent strongly. */
    public static final long ENQUEUED = 1L << 62;

    public static final int MAX_AGE = 15;

    private static final int CLASS_SHIFT = 32;
    private static final int AGE_SHIFT = 54;
    private static final int KIND_SHIFT = 58;
    private static final long KIND_MASK = 7L << KIND_SHIFT;
    private static final long ARRAY = (long) Kind.ARRAY.ordinal() << KIND_SHIFT;
    private static final long FIRST_SLOT_MASK = 0xFFFF_FFFFL;
    private static final Kind[] KINDS = Kind.values();

    private Header() {}

    static long of(int classId, Kind kind) {
        return (long) classId << CLASS_SHIFT | (long) kind.ordinal() << KIND_SHIFT;
    }

    static long withFirstSlot(long header, int firstSlot) {
        return header & ~FIRST_SLOT_MASK | firstSlot;
    }

    public static int firstSlot(long header) {
        return (int) header;
    }

    public static int classId(long header) {
        return (int) (header >>> CLASS_SHIFT) & ClassDefined.MAX_ID;
    }

    public static int age(long header) {
        return (int) (header >>> AGE_SHIFT) & MAX_AGE;
    }

    public static long older(long header) {
        return age(header) < MAX_AGE ? header + (1L << AGE_SHIFT) : header;
    }

    public static Kind kind(long header) {
        return KINDS[(int) ((header & KIND_MASK) >>> KIND_SHIFT)];
    }

    public static boolean isArray(long header) {
        return (header & KIND_MASK) == ARRAY;
    }

    /** Whether slot 0 is a referent, which does not by itself keep its object alive. */
    public static boolean isActiveReference(long header) {
        return (header & KIND_MASK) > ARRAY && (header & ENQUEUED) == 0;
    }

    public static boolean isFiller(long header) {
        return classId(header) == 0;
    }

    public static boolean isKept(long header) {
        return (header & KEPT) != 0;
    }
}
