package io.shadowheap.engine.analysis;

import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.Reports;
import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.HeapObject;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.ClassDefined.Kind;
import io.shadowheap.events.DumpEnded;
import io.shadowheap.events.DumpStarted;
import io.shadowheap.events.Event;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.RootKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/** A dump that a test builds in view. Classes and objects are numbered from 1, in the order in which they are made. */
final class TestDump {
    private record Placed(long address, int type, long bytes, int[] slots) {}

    private final List<Event> definitions = new ArrayList<>();
    private final List<Placed> objects = new ArrayList<>();
    private final List<Consumer<EventSink>> roots = new ArrayList<>();
    private final Reports reports = new Reports();
    private long nextAddress = 1 << 20;
    private int types;

    int type(String name, String... fields) {
        return type(name, Kind.INSTANCE, fields);
    }

    int type(String name, Kind kind, String... fields) {
        return define(ClassDefined.of(++types, name, kind, fields));
    }

    int typeWithMirror(String name, int mirror) {
        return define(new ClassDefined(++types, name, Kind.INSTANCE, List.of(), null, mirror, 0));
    }

    /** A class with one static field, which is a root. */
    void staticField(String className, String field, int value) {
        int type = define(new ClassDefined(++types, "java.lang.Class", Kind.INSTANCE, List.of(field), className, 0, 0));
        root(object(type, 112, value), RootKind.SYSTEM_CLASS, 0, -1);
    }

    private int define(ClassDefined type) {
        event(type);
        return type.id();
    }

    void event(Event event) {
        definitions.add(event);
    }

    int object(int type, long bytes, int... slots) {
        objects.add(new Placed(nextAddress, type, bytes, slots));
        nextAddress += bytes;
        return objects.size();
    }

    int root(int object) {
        return root(object, RootKind.JNI_GLOBAL, 0, -1);
    }

    int root(int object, RootKind kind, int thread, int frame) {
        int id = roots.size() + 1;
        roots.add(sink -> sink.root(id, kind, object, thread, frame));
        return object;
    }

    HeapAnalysis analyse() {
        try (var engine = new Engine(EngineSettings.defaults().withWorkers(1), reports)) {
            engine.event(new DumpStarted(1 << 20, false));
            definitions.forEach(engine::event);
            int id = 0;
            for (Placed object : objects) {
                engine.placed(++id, object.address, object.type, object.bytes, object.slots.length);
            }
            for (id = 1; id <= objects.size(); id++) {
                int[] slots = objects.get(id - 1).slots;
                for (int slot = 0; slot < slots.length; slot++) {
                    engine.stored(id, slot, slots[slot]);
                }
            }
            roots.forEach(root -> root.accept(engine));
            engine.event(new DumpEnded(true));
        }
        return reports.analyses.get(0);
    }

    /** As the marking counted them. */
    long liveBytes() {
        return reports.last().heap().liveBytes();
    }

    long bytes(BitSet some) {
        return some.stream().mapToLong(object -> objects.get(object - 1).bytes).sum();
    }

    String address(int object) {
        return "0x" + Long.toHexString(objects.get(object - 1).address);
    }

    int objectAt(String address) {
        return 1 + objects.stream().map(Placed::address).toList().indexOf(Long.decode(address));
    }

    HeapObject find(HeapAnalysis analysis, int object) {
        return analysis.objects().stream()
                .filter(found -> found.id().equals(address(object)))
                .findFirst()
                .orElseThrow();
    }
}
