package io.shadowheap.formats.hprof;

import io.shadowheap.events.ClassDefined;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A class that the dump mentions. Once its superclasses are known too, it knows where its instances' references lie. */
final class DumpClass {
    /** The few classes of whose instances we read more than the references. */
    enum Role {
        PLAIN,
        THREAD,
        STACK_CHUNK
    }

    private static final String REFERENCE = "java.lang.ref.Reference";
    private static final Map<String, ClassDefined.Kind> REFERENCE_KINDS = Map.of(
            "java.lang.ref.SoftReference", ClassDefined.Kind.SOFT_REFERENCE,
            "java.lang.ref.WeakReference", ClassDefined.Kind.WEAK_REFERENCE,
            "java.lang.ref.FinalReference", ClassDefined.Kind.FINAL_REFERENCE,
            "java.lang.ref.PhantomReference", ClassDefined.Kind.PHANTOM_REFERENCE);
    private static final Map<String, Role> ROLES = Map.of(
            "java.lang.Thread", Role.THREAD,
            "jdk.internal.vm.StackChunk", Role.STACK_CHUNK);

    final long address;
    final String name;

    @Nullable
    ClassRecord record;

    // The rest is set by link.
    @Nullable
    DumpClass superclass;

    ClassDefined.Kind kind = ClassDefined.Kind.INSTANCE;
    Role role = Role.PLAIN;
    /** The bytes of an instance's record, or -1 while the class or a superclass is unknown. */
    long recordBytes = -1;
    /** By slot, superclasses' first. They count back from the end of the record, which holds superclasses' last. */
    int[] slotOffsets = {};

    List<String> slotNames = List.of();
    private int idBytes;

    DumpClass(long address, String name) {
        this.address = address;
        this.name = name;
    }

    boolean isLinked() {
        return recordBytes >= 0;
    }

    /** @param parent already linked */
    void link(ClassRecord own, @Nullable DumpClass parent, int idBytes) {
        this.idBytes = idBytes;
        superclass = parent;
        kind = REFERENCE_KINDS.getOrDefault(name, parent == null ? kind : parent.kind);
        role = ROLES.getOrDefault(name, parent == null ? role : parent.role);
        long bytes = parent == null ? 0 : parent.recordBytes;
        for (ClassRecord.Field field : own.fields()) {
            bytes += field.type().bytes(idBytes);
        }
        if (bytes > DumpInput.BUFFER_BYTES) {
            return;
        }
        recordBytes = bytes;

        var offsets = parent == null ? new IntArrayList() : new IntArrayList(parent.slotOffsets);
        slotNames = parent == null ? new ArrayList<>() : new ArrayList<>(parent.slotNames);
        boolean isReference = name.equals(REFERENCE);
        int offset = (int) -recordBytes;
        for (ClassRecord.Field field : own.fields()) {
            if (field.type() == ValueType.REFERENCE
                    && !(isReference && field.name().equals("discovered"))) {
                int slot = isReference && field.name().equals("referent") ? 0 : offsets.size();
                offsets.add(slot, offset);
                slotNames.add(slot, field.name());
            }
            offset += field.type().bytes(idBytes);
        }
        slotOffsets = offsets.toIntArray();
    }

    /** The offset in an instance's record of the topmost class's field with this name and type, or -1. */
    int offsetOf(String fieldName, ValueType type) {
        int found = -1;
        int offset = 0;
        for (DumpClass owner = this; owner != null && owner.record != null; owner = owner.superclass) {
            for (ClassRecord.Field field : owner.record.fields()) {
                found = field.type() == type && field.name().equals(fieldName) ? offset : found;
                offset += field.type().bytes(idBytes);
            }
        }
        return found;
    }

    long loaderAddress() {
        return record == null ? 0 : record.loaderAddress();
    }
}
