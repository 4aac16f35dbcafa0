package io.shadowheap.agent.walk;

import static io.shadowheap.agent.walk.Memory.UNSAFE;

import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** The bits of a reference, as a number. They only ever tell two objects apart, and are never followed. */
final class Addresses {
    private static final int REFERENCE_BYTES = Unsafe.ARRAY_OBJECT_INDEX_SCALE;
    private static final long FIRST_ELEMENT = firstElement();

    private Addresses() {}

    static int ofField(Object holder, long offset) {
        return REFERENCE_BYTES == Integer.BYTES
                ? UNSAFE.getInt(holder, offset)
                : Long.hashCode(Long.rotateRight(UNSAFE.getLong(holder, offset), 3));
    }

    static int ofElement(@Nullable Object[] array, int index) {
        return ofField(array, FIRST_ELEMENT + (long) index * REFERENCE_BYTES);
    }

    /** The constant is an int in some JDKs and a long in others. */
    private static long firstElement() {
        try {
            return Unsafe.class.getField("ARRAY_OBJECT_BASE_OFFSET").getLong(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
