package io.shadowheap.formats.hprof;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A dump's classes. An object may come before its class, and a class before its superclass. */
final class DumpClasses {
    /** Far above any real hierarchy, and the end of one that a damaged dump makes into a ring. */
    private static final int MAX_DEPTH = 1000;

    private record Name(long loaderAddress, String name) {}

    private final Symbols symbols;
    private final int idBytes;
    private final Long2ObjectOpenHashMap<DumpClass> byAddress = new Long2ObjectOpenHashMap<>(1 << 12, 0.5f);
    private final Map<Name, DumpClass> byName = new HashMap<>();
    private final List<DumpClass> recorded = new ArrayList<>();
    private final @Nullable DumpClass[] primitiveArrays = new DumpClass[ValueType.values().length];

    DumpClasses(Symbols symbols, int idBytes) {
        this.symbols = symbols;
        this.idBytes = idBytes;
    }

    DumpClass at(long address) {
        DumpClass type = byAddress.get(address);
        return type != null ? type : mention(address);
    }

    private DumpClass mention(long address) {
        var type = new DumpClass(address, symbols.className(address));
        byAddress.put(address, type);
        return type;
    }

    /** Unlike {@link #at}, this changes nothing, so any thread may call it once the census is over. */
    @Nullable
    DumpClass find(long address) {
        return byAddress.get(address);
    }

    @Nullable
    DumpClass find(long loaderAddress, String name) {
        return byName.get(new Name(loaderAddress, name));
    }

    /** Such an array's record names no class, and old dumps have none. */
    DumpClass arrayOf(ValueType element) {
        DumpClass type = primitiveArrays[element.ordinal()];
        if (type == null) {
            type = find(0, element.arrayName());
            type = type == null ? new DumpClass(0, element.arrayName()) : type;
            primitiveArrays[element.ordinal()] = type;
        }
        return type;
    }

    /** Returns null for a class that is there twice, as in some old dumps. */
    @Nullable
    DumpClass add(ClassRecord record) {
        DumpClass type = at(record.address());
        if (type.record != null) {
            return null;
        }
        type.record = record;
        recorded.add(type);
        byName.put(new Name(record.loaderAddress(), type.name), type);
        return type;
    }

    List<DumpClass> recorded() {
        return recorded;
    }

    /** Links a class and its superclasses, if all of them are known by now. */
    void link(DumpClass type) {
        var unlinked = new ArrayDeque<DumpClass>();
        DumpClass parent = type;
        while (parent != null && !parent.isLinked()) {
            if (parent.record == null || unlinked.size() == MAX_DEPTH) {
                return;
            }
            unlinked.push(parent);
            parent = parent.record.superAddress() == 0 ? null : at(parent.record.superAddress());
        }
        for (DumpClass child : unlinked) {
            if (child.record != null && (parent == null || parent.isLinked())) {
                child.link(child.record, parent, idBytes);
            }
            parent = child;
        }
    }
}
