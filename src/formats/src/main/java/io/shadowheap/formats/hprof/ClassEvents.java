package io.shadowheap.formats.hprof;

import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.EventSink;
import io.shadowheap.formats.hprof.ClassRecord.Static;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Tells the sink of a dump's classes: their definitions, and their statics as the slots of their mirrors. */
final class ClassEvents {
    private static final String CLASS = "java.lang.Class";

    private final Census census;
    private final AddressIndex index;

    ClassEvents(Census census) {
        this.census = census;
        index = census.index;
    }

    int slotCount(Shape shape) {
        return switch (shape.form) {
            case INSTANCE, STACK_CHUNK -> shape.type.slotOffsets.length;
            case OBJECT_ARRAY -> shape.length;
            case PRIMITIVE_ARRAY -> 0;
            case MIRROR -> references(shape.type).size();
        };
    }

    /** Gives each shape its class id. */
    void define(EventSink sink) {
        DumpClass classClass = census.classes.find(0, CLASS);
        long classMirrorId = classClass == null ? EventSink.NULL : index.idAt(classClass.address);
        Map<DumpClass, Integer> idByType = new IdentityHashMap<>();
        int lastId = 0;
        for (Shape shape : census.shapes) {
            DumpClass type = shape.type;
            long loaderId = index.idAt(type.loaderAddress());
            if (shape.form == Shape.Form.MIRROR) {
                shape.classId = ++lastId;
                List<String> names = references(type).stream().map(Static::name).toList();
                sink.event(new ClassDefined(
                        lastId, CLASS, ClassDefined.Kind.INSTANCE, names, type.name, classMirrorId, loaderId));
            } else if (idByType.containsKey(type)) {
                shape.classId = idByType.get(type);
            } else {
                shape.classId = ++lastId;
                idByType.put(type, lastId);
                var kind = shape.isArray() ? ClassDefined.Kind.ARRAY : type.kind;
                List<String> names = shape.isArray() ? List.of() : List.copyOf(type.slotNames);
                sink.event(new ClassDefined(lastId, type.name, kind, names, null, index.idAt(type.address), loaderId));
            }
        }
    }

    void storeStatics(EventSink sink) {
        for (DumpClass type : census.classes.recorded()) {
            List<Static> references = references(type);
            int mirrorId = index.idAt(type.address);
            for (int slot = 0; slot < references.size(); slot++) {
                int targetId = index.idAt(references.get(slot).value());
                if (targetId != EventSink.NULL) {
                    sink.stored(mirrorId, slot, targetId);
                }
            }
        }
    }

    private List<Static> references(DumpClass type) {
        List<Static> references = new ArrayList<>();
        if (type.record != null) {
            for (Static field : type.record.statics()) {
                if (field.type() == ValueType.REFERENCE) {
                    references.add(field);
                }
            }
        }
        // A class keeps its array class alive, which the dump does not show.
        DumpClass array = census.classes.find(type.loaderAddress(), type.name + "[]");
        if (array != null) {
            references.add(new Static("<arrayClass>", ValueType.REFERENCE, array.address));
        }
        return references;
    }
}
