package io.shadowheap.formats.jsonl;

import io.shadowheap.events.BadEventException;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.SiteDefined;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lets a stream call its classes and sites by name, and defines those that it has not. */
final class Names {
    /** The ids of one kind of thing. */
    private static final class Ids {
        private final String what;
        private final Map<String, Integer> idByName = new HashMap<>();
        private final IntSet chosenByUs = new IntOpenHashSet();
        private int highest;

        Ids(String what) {
            this.what = what;
        }

        int choose(String name) {
            chosenByUs.add(++highest);
            idByName.put(name, highest);
            return highest;
        }

        void defined(String name, int id) {
            if (chosenByUs.contains(id) && idByName.getOrDefault(name, 0) != id) {
                throw new BadEventException(what + " id " + id + " was already given to a " + what
                        + " that an earlier line called by name; define the numbered ones first");
            }
            idByName.put(name, id);
            highest = Math.max(highest, id);
        }
    }

    private final EventSink sink;
    private final Ids classes = new Ids("class");
    private final Ids sites = new Ids("site");
    private final Int2IntOpenHashMap fieldCountByClass = new Int2IntOpenHashMap();

    Names(EventSink sink) {
        this.sink = sink;
    }

    static ClassDefined.Kind kindOf(String className) {
        return className.endsWith("[]") ? ClassDefined.Kind.ARRAY : ClassDefined.Kind.INSTANCE;
    }

    /** The id for a definition that has none. */
    int idToDefine(String className) {
        Integer id = classes.idByName.get(className);
        return id == null ? classes.choose(className) : id;
    }

    int classId(String name) {
        if (!classes.idByName.containsKey(name)) {
            define(ClassDefined.of(classes.choose(name), name, kindOf(name)));
        }
        return idToDefine(name);
    }

    int siteId(String label) {
        Integer id = sites.idByName.get(label);
        if (id == null) {
            id = sites.choose(label);
            sink.event(new SiteDefined(id, List.of(Values.frame(Key.SITE.text(), label))));
        }
        return id;
    }

    void define(ClassDefined type) {
        classes.defined(type.name(), type.id());
        fieldCountByClass.put(
                type.id(), Math.max(type.fields().size(), type.kind().isReference() ? 1 : 0));
        sink.event(type);
    }

    void define(SiteDefined site) {
        sites.defined(site.stack().isEmpty() ? "" : site.stack().get(0).label(), site.id());
        sink.event(site);
    }

    int fieldCount(int classId) {
        return fieldCountByClass.get(classId);
    }
}
