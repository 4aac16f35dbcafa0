package io.shadowheap.engine.heap;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.events.BadEventException;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.ClassDefined.Kind;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A run's classes, by id. */
public final class ClassTable {
    private static final ClassDefined UNKNOWN = ClassDefined.of(0, "(unknown)", Kind.INSTANCE);

    private ClassDefined[] classes = {UNKNOWN};
    private long[] headers = {Header.FILLER};
    private int limit = 1;

    public void define(ClassDefined type) {
        int id = type.id();
        if (id < 1 || id > ClassDefined.MAX_ID) {
            throw new BadEventException("class id " + id + " is not between 1 and " + ClassDefined.MAX_ID);
        }
        if (id >= classes.length) {
            int known = classes.length;
            classes = Arrays.copyOf(classes, Math.max(id + 1, 2 * known));
            headers = Arrays.copyOf(headers, classes.length);
            Arrays.fill(classes, known, classes.length, UNKNOWN);
        }
        classes[id] = type;
        headers[id] = Header.of(id, type.kind());
        limit = Math.max(limit, id + 1);
    }

    /** One more than the highest id. */
    public int limit() {
        return limit;
    }

    public boolean isDefined(int classId) {
        return classId > 0 && classId < limit && headers[classId] != Header.FILLER;
    }

    /** The definition, or one named {@code (unknown)}. */
    public ClassDefined get(int classId) {
        return isDefined(classId) ? classes[classId] : UNKNOWN;
    }

    /** The header of a new instance. */
    public long header(int classId) {
        if (!isDefined(classId)) {
            throw new BadEventException("class " + classId + " is not defined");
        }
        return headers[classId];
    }

    /** The field's name; {@code []} for an array's elements, and the slot's number where it has none. */
    public String slotName(int classId, int slot) {
        ClassDefined type = get(classId);
        if (type.kind() == Kind.ARRAY) {
            return "[]";
        }
        return slot < type.fields().size() ? type.fields().get(slot) : "#" + slot;
    }

    public void transfer(Archive archive) {
        var defined = IntStream.range(1, limit)
                .filter(this::isDefined)
                .mapToObj(this::get)
                .collect(Collectors.toList());
        archive.records(defined, ClassDefined.class);
        defined.forEach(this::define);
    }
}
