package io.shadowheap.engine.analysis.dominators;

import io.shadowheap.engine.analysis.graph.HeapGraph;
import io.shadowheap.engine.analysis.graph.NodeSet;
import io.shadowheap.engine.heap.ClassTable;
import io.shadowheap.engine.report.HeapAnalysis.Retained;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Retained bytes by class, package and class loader. An object counts unless another of its group dominates it. */
public final class RetainedGroups {
    private static final int BATCH = 256;

    private final HeapGraph graph;
    private final DominatorTree tree;
    private final ClassTable classes;
    private final Map<String, Group> classByName = new HashMap<>();
    private final Map<String, Group> packageByName = new HashMap<>();
    private final Int2ObjectOpenHashMap<Group> loaderByNode = new Int2ObjectOpenHashMap<>();
    private final @Nullable Membership[] membershipByClass;
    private final NodeSet loaders;

    private record Membership(Group ofClass, Group ofPackage, Group ofLoader) {}

    private static final class Group {
        final String name;
        final @Nullable String objectId;
        int coveredUntil;
        long instances;
        long bytes;
        long retainedBytes;

        Group(String name, @Nullable String objectId) {
            this.name = name;
            this.objectId = objectId;
        }

        void add(DominatorTree tree, int place, long objectBytes) {
            instances++;
            bytes += objectBytes;
            if (place >= coveredUntil) {
                coveredUntil = tree.end(place);
                retainedBytes += tree.retainedBytes(place);
            }
        }
    }

    public RetainedGroups(HeapGraph graph, DominatorTree tree) {
        this.graph = graph;
        this.tree = tree;
        this.classes = graph.heap().classes();
        this.membershipByClass = new Membership[classes.limit()];
        this.loaders = new NodeSet(graph.heap().nodeLimit());
        for (int classId = 1; classId < classes.limit(); classId++) {
            loaders.add(graph.loaderOf(classId));
        }
    }

    /** Call once, before asking for any figure. */
    public void count() {
        int[] classIds = new int[BATCH];
        for (int from = 1; from < tree.end(0); from += BATCH) {
            addBatch(from, Math.min(BATCH, tree.end(0) - from), classIds);
        }
    }

    /** The headers are loaded first, so that their cache misses overlap. */
    private void addBatch(int from, int count, int[] classIds) {
        for (int index = 0; index < count; index++) {
            classIds[index] = graph.classId(tree.node(from + index));
        }
        for (int index = 0; index < count; index++) {
            add(from + index, classIds[index]);
        }
    }

    private void add(int place, int classId) {
        int node = tree.node(place);
        Membership groups = membershipByClass[classId];
        if (groups == null) {
            groups = join(classId);
        }
        long bytes = tree.bytes(place);
        groups.ofClass.add(tree, place, bytes);
        groups.ofPackage.add(tree, place, bytes);
        (loaders.contains(node) ? loader(node) : groups.ofLoader).add(tree, place, bytes);
    }

    private Membership join(int classId) {
        String name = classes.get(classId).name();
        String owner = Objects.requireNonNullElse(classes.get(classId).staticsOf(), name);
        String packageName = owner.contains(".") ? owner.substring(0, owner.lastIndexOf('.')) : "(no package)";
        var groups = new Membership(
                classByName.computeIfAbsent(name, key -> new Group(key, null)),
                packageByName.computeIfAbsent(packageName, key -> new Group(key, null)),
                loader(graph.loaderOf(classId)));
        membershipByClass[classId] = groups;
        return groups;
    }

    private Group loader(int loader) {
        return loaderByNode.computeIfAbsent(
                loader,
                (int node) -> node == 0
                        ? new Group("(boot loader)", null)
                        : new Group(graph.type(node).name(), graph.name(node)));
    }

    public List<Retained> classes() {
        return rows(classByName.values(), Integer.MAX_VALUE);
    }

    /** A class's statics count in its package. */
    public List<Retained> packages(int limit) {
        return rows(packageByName.values(), limit);
    }

    /** A loader's group is the loader, its classes and their instances. */
    public List<Retained> loaders(int limit) {
        return rows(loaderByNode.values(), limit);
    }

    private static List<Retained> rows(Collection<Group> groups, int limit) {
        return groups.stream()
                .filter(group -> group.instances > 0)
                .map(group ->
                        new Retained(group.name, group.instances, group.bytes, group.retainedBytes, group.objectId))
                .sorted(Comparator.comparingLong(Retained::retainedBytes)
                        .reversed()
                        .thenComparing(Retained::name)
                        .thenComparing(row -> String.valueOf(row.objectId())))
                .limit(limit)
                .toList();
    }
}
