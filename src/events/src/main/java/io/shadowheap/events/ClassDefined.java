package io.shadowheap.events;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Defines a class id, from 1 to {@link #MAX_ID}, or defines it anew.
 *
 * <p>Static fields are the slots of the class's {@code java.lang.Class} object, its mirror. Each mirror with slots has a
 * class id of its own, named {@code java.lang.Class}, whose {@code staticsOf} says which class it mirrors.
 *
 * @param name as in Java source, but with {@code $} for nesting: {@code byte[]}, {@code java.util.HashMap$Node}
 * @param fields the slots' names, in order; a name in angle brackets, like {@code <loader>}, is no declared field
 * @param mirrorId the found or placed object that every instance keeps alive, or {@link EventSink#NULL}
 * @param loaderId the class loader object, or {@link EventSink#NULL} for the boot loader
 */
public record ClassDefined(
        int id,
        String name,
        Kind kind,
        List<String> fields,
        @Nullable String staticsOf,
        long mirrorId,
        long loaderId) implements Event {

    public static final int MAX_ID = (1 << 22) - 1;

    /** A class with no mirror or loader in the stream. */
    public static ClassDefined of(int id, String name, Kind kind, String... fields) {
        return new ClassDefined(id, name, kind, List.of(fields), null, EventSink.NULL, EventSink.NULL);
    }

    /** Slot 0 of a reference is its referent. Sources leave out {@code Reference.discovered}, which is the JVM's. */
    public enum Kind {
        INSTANCE,
        ARRAY,
        SOFT_REFERENCE,
        WEAK_REFERENCE,
        FINAL_REFERENCE,
        PHANTOM_REFERENCE;

        public boolean isReference() {
            return this != INSTANCE && this != ARRAY;
        }
    }
}
