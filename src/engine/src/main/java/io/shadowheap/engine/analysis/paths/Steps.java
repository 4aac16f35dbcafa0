package io.shadowheap.engine.analysis.paths;

import io.shadowheap.engine.analysis.graph.HeapGraph;
import io.shadowheap.engine.analysis.graph.Root;
import io.shadowheap.engine.heap.ClassTable;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.Labels;
import io.shadowheap.events.ThreadDefined;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Words each edge as a programmer would, which decides what is merged: edges that read alike are one step. */
final class Steps {
    /** A loader with so many classes, none of them loaded twice, is taken to be the application's. */
    private static final int CLASSES_OF_AN_APPLICATION = 50;

    private static final Pattern DIGITS = Pattern.compile("\\d+");

    private final HeapGraph graph;
    private final ClassTable classes;
    private final PathTree tree;
    private final @Nullable ClassRole[] roleByClass;
    private final Int2IntOpenHashMap classesByLoader = new Int2IntOpenHashMap();
    private final Object2IntOpenHashMap<String> classesByName = new Object2IntOpenHashMap<>();

    Steps(HeapGraph graph, PathTree tree) {
        this.graph = graph;
        this.classes = graph.heap().classes();
        this.tree = tree;
        this.roleByClass = new ClassRole[classes.limit()];
        for (int mirror : graph.mirrors()) {
            classesByLoader.addTo(graph.loaderOf(graph.classId(mirror)), 1);
            classesByName.addTo(graph.type(mirror).staticsOf(), 1);
        }
    }

    Path ofRoot(Root root) {
        ClassRole role = role(graph.classId(root.node()));
        if (role.kind() == ClassRole.Kind.MIRROR) {
            return classPath(role);
        }
        ThreadDefined own = graph.threadAt(root.node());
        ThreadDefined thread = own != null ? own : graph.thread(root.threadId());
        if (thread == null) {
            return field(tree.top(), Labels.of(root.kind()) + " root " + role.name());
        }
        // The threads of a pool differ in their numbers alone.
        String name = "thread \"" + DIGITS.matcher(thread.name()).replaceAll("*") + "\"";
        if (own != null) {
            return field(tree.top(), name);
        }
        Path stack = tree.extend(tree.top(), "stack of " + name, Path.Kind.CLASS, null);
        if (root.frame() < 0 || root.frame() >= thread.stack().size()) {
            return field(stack, "local " + role.name() + " in " + name);
        }
        var frame = thread.stack().get(root.frame());
        return field(stack, "local " + role.name() + " in " + frame.className() + "." + frame.method());
    }

    Path ofSlot(Path from, int classId, int slot) {
        ClassRole role = role(classId);
        ClassDefined type = classes.get(classId);
        String field = slot < type.fields().size() ? type.fields().get(slot) : "#";
        boolean inside = from.kind == Path.Kind.INSIDES;
        return switch (role.kind()) {
            case WRAPPER -> from;
            case COLLECTION -> inside ? from : insides(from, role.name());
            case PART -> ofPart(inside ? from : insides(from, collectionOf(role)), field);
            case ARRAY -> element(from, (inside ? from.label : role.name()) + " elements");
            case MIRROR -> field(isOfApplication(from, classId) ? classPath(role) : from, role.name() + "." + field);
            case SUBCLASS ->
                ClassRole.INHERITED_FIELDS.contains(field)
                        ? insides(from, ClassRole.inheritedCollection(type))
                        : ofField(from, role, field);
            case ORDINARY, BOX -> ofField(from, role, field);
        };
    }

    Path toClass(Path from, int classId) {
        return field(from, role(classId).name() + ".<class>");
    }

    Path toReferent(Path from, int classId) {
        boolean soft = classes.get(classId).kind() == ClassDefined.Kind.SOFT_REFERENCE;
        return tree.extend(from, soft ? Path.SOFT_REFERENT : "finalizable referent", Path.Kind.REFERENT, null);
    }

    /** A thread-local's value goes by the field that holds the {@code ThreadLocal}. */
    Path toThreadLocalValue(Path from, Path ofThreadLocal) {
        return field(from, ofThreadLocal.label + " (thread-local)");
    }

    /** A list or tree of the application's own is folded: each node's fields are steps from where the first one is. */
    private Path ofField(Path from, ClassRole role, String field) {
        Path start = from;
        for (Path at = from; at.parent != null && at.strong == from.strong; at = at.parent) {
            if (role.name().equals(at.owner)) {
                start = at.parent;
                break;
            } else if (role.kind() == ClassRole.Kind.BOX) {
                break;
            }
        }
        return tree.extend(start, role.name() + "." + field, Path.Kind.FIELD, role.name());
    }

    private Path ofPart(Path insides, String field) {
        boolean isSet = insides.label.endsWith("Set");
        return switch (field) {
            case "key" -> element(insides, insides.label + (isSet ? " elements" : " keys"));
            case "value", "val" -> element(insides, insides.label + " values");
            case "item" -> element(insides, insides.label + " elements");
            default -> insides;
        };
    }

    /** Who holds such a class says nothing of its statics, so paths start anew there. */
    private boolean isOfApplication(Path from, int mirrorClassId) {
        return from.strong
                && from.kind != Path.Kind.CLASS
                && classesByLoader.get(graph.loaderOf(mirrorClassId)) >= CLASSES_OF_AN_APPLICATION
                && classesByName.getInt(classes.get(mirrorClassId).staticsOf()) == 1;
    }

    private static String collectionOf(ClassRole part) {
        return part.name()
                .substring(part.name().lastIndexOf('.') + 1, part.name().lastIndexOf('$'));
    }

    private Path classPath(ClassRole mirror) {
        return tree.extend(tree.top(), "class " + mirror.name(), Path.Kind.CLASS, null);
    }

    private Path insides(Path from, String collection) {
        return tree.extend(from, collection, Path.Kind.INSIDES, null);
    }

    private Path element(Path from, String label) {
        return tree.extend(from, label, Path.Kind.ELEMENT, null);
    }

    private Path field(Path from, String label) {
        return tree.extend(from, label, Path.Kind.FIELD, null);
    }

    private ClassRole role(int classId) {
        ClassRole role = roleByClass[classId];
        if (role == null) {
            role = ClassRole.of(classes.get(classId));
            roleByClass[classId] = role;
        }
        return role;
    }
}
