package io.shadowheap.engine.analysis;

import io.shadowheap.engine.analysis.dominators.DominatorTree;
import io.shadowheap.engine.analysis.graph.HeapGraph;
import io.shadowheap.engine.analysis.paths.PathSearch;
import io.shadowheap.engine.report.ClassShare;
import io.shadowheap.engine.report.HeapObject;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Picks the part of the dominator tree that is worth keeping once the heap is gone: the objects that retain the most. */
final class TreeTop {
    // These two keep one long list, or one large map, from taking all the room.
    private static final int MAX_DEPTH = 40;
    private static final int MAX_CHILDREN = 20;
    private static final int MAX_CHILD_CLASSES = 5;

    private static final Comparator<Pick> LARGEST_FIRST =
            Comparator.comparingLong(Pick::retainedBytes).reversed().thenComparingInt(Pick::place);

    private record Pick(int place, int dominatorNode, int depth, long retainedBytes) {}

    private final HeapGraph graph;
    private final DominatorTree tree;
    private final PriorityQueue<Pick> candidates = new PriorityQueue<>(LARGEST_FIRST);
    private final long[] childrenByClass;
    private final long[] bytesByClass;

    private TreeTop(HeapGraph graph, DominatorTree tree) {
        this.graph = graph;
        this.tree = tree;
        this.childrenByClass = new long[graph.heap().classes().limit()];
        this.bytesByClass = new long[childrenByClass.length];
    }

    static List<HeapObject> of(HeapGraph graph, PathSearch paths, DominatorTree tree, int limit) {
        var top = new TreeTop(graph, tree);
        top.open(new Pick(0, 0, 0, 0), limit / 4);
        var picks = new ArrayList<Pick>();
        var childClasses = new ArrayList<List<ClassShare>>();
        var retainedByNode = new Int2LongOpenHashMap();
        while (picks.size() < limit && !top.candidates.isEmpty()) {
            Pick pick = top.candidates.remove();
            picks.add(pick);
            childClasses.add(top.open(pick, pick.depth < MAX_DEPTH ? MAX_CHILDREN : 0));
            retainedByNode.put(tree.node(pick.place), pick.retainedBytes);
        }
        var references = new References(graph, paths, retainedByNode);
        var objects = new ArrayList<HeapObject>();
        for (int i = 0; i < picks.size(); i++) {
            objects.add(top.describe(picks.get(i), childClasses.get(i), paths, references));
        }
        return List.copyOf(objects);
    }

    /** Makes candidates of an object's largest children, and returns all its children by class. */
    private List<ClassShare> open(Pick parent, int maxChildren) {
        var largest = new PriorityQueue<Pick>(LARGEST_FIRST.reversed());
        var classIds = new IntArrayList();
        for (int child = parent.place + 1; child < tree.end(parent.place); child = tree.end(child)) {
            long bytes = tree.retainedBytes(child);
            int classId = graph.classId(tree.node(child));
            if (childrenByClass[classId]++ == 0) {
                classIds.add(classId);
            }
            bytesByClass[classId] += bytes;
            if (largest.size() < maxChildren || (maxChildren > 0 && bytes > largest.element().retainedBytes)) {
                largest.add(new Pick(child, tree.node(parent.place), parent.depth + 1, bytes));
                if (largest.size() > maxChildren) {
                    largest.remove();
                }
            }
        }
        candidates.addAll(largest);
        Map<String, ClassShare> byName = new HashMap<>();
        for (int classId : classIds) {
            String name = graph.heap().classes().get(classId).name();
            byName.merge(name, new ClassShare(name, childrenByClass[classId], bytesByClass[classId]), ClassShare::plus);
            childrenByClass[classId] = 0;
            bytesByClass[classId] = 0;
        }
        return byName.values().stream().sorted(ClassShare.LARGEST_FIRST).toList();
    }

    private HeapObject describe(Pick pick, List<ClassShare> childClasses, PathSearch paths, References references) {
        int node = tree.node(pick.place);
        References.Both edges = references.of(node);
        @Nullable String dominator = pick.dominatorNode == 0 ? null : graph.name(pick.dominatorNode);
        return new HeapObject(
                graph.name(node),
                dominator,
                graph.type(node).name(),
                graph.label(node),
                edges.fieldOf(dominator),
                tree.bytes(pick.place),
                pick.retainedBytes,
                tree.end(pick.place) - pick.place,
                paths.pathOf(node).steps(),
                childClasses.stream().mapToLong(ClassShare::instances).sum(),
                childClasses.stream().limit(MAX_CHILD_CLASSES).toList(),
                edges.incomingCount,
                List.copyOf(edges.incoming),
                edges.outgoingCount,
                List.copyOf(edges.outgoing));
    }
}
