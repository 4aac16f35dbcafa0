package io.shadowheap.engine.analysis;

import io.shadowheap.engine.analysis.dominators.DominatorTree;
import io.shadowheap.engine.analysis.graph.HeapGraph;
import io.shadowheap.engine.analysis.graph.Root;
import io.shadowheap.engine.analysis.paths.PathSearch;
import io.shadowheap.engine.report.ThreadStack;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.ThreadDefined;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A dump's threads, with the bytes that each frame retains. */
final class ThreadStacks {
    private static final int MAX_THREADS = 1000;
    private static final int MAX_FRAMES = 256;

    private final HeapGraph graph;
    private final PathSearch paths;
    private final Int2LongOpenHashMap retainedByRoot = new Int2LongOpenHashMap();

    private ThreadStacks(HeapGraph graph, PathSearch paths) {
        this.graph = graph;
        this.paths = paths;
    }

    /** The thread that ran out of memory first, then the largest. */
    static List<ThreadStack> of(HeapGraph graph, PathSearch paths, DominatorTree tree) {
        var stacks = new ThreadStacks(graph, paths);
        Map<Integer, List<Root>> rootsByThread = graph.roots().stream()
                .filter(root -> root.kind() == RootKind.THREAD_STACK)
                .peek(root -> stacks.retainedByRoot.put(root.node(), 0))
                .collect(Collectors.groupingBy(Root::threadId));
        for (int place = 1; place < tree.end(0); place = tree.end(place)) {
            stacks.retainedByRoot.replace(tree.node(place), tree.retainedBytes(place));
        }
        return graph.threads().stream()
                .map(thread -> stacks.describe(thread, rootsByThread.getOrDefault(thread.id(), List.of())))
                .sorted(Comparator.comparing(ThreadStack::outOfMemory)
                        .thenComparingLong(ThreadStack::retainedBytes)
                        .reversed())
                .limit(MAX_THREADS)
                .toList();
    }

    private ThreadStack describe(ThreadDefined thread, List<Root> roots) {
        Map<Integer, List<Integer>> nodesByFrame = roots.stream()
                .collect(Collectors.groupingBy(Root::frame, Collectors.mapping(Root::node, Collectors.toList())));
        var counted = new IntOpenHashSet();
        var frames = new ArrayList<ThreadStack.Frame>();
        long total = 0;
        for (int frame = thread.stack().size() - 1; frame >= 0; frame--) {
            List<Integer> nodes = nodesByFrame.getOrDefault(frame, List.of());
            long bytes = countOnce(nodes, counted);
            total += bytes;
            if (frame < MAX_FRAMES || bytes > 0) {
                frames.add(0, new ThreadStack.Frame(thread.stack().get(frame).label(), bytes, locals(nodes)));
            }
        }
        total += countOnce(nodesByFrame.getOrDefault(-1, List.of()), counted);
        int object = roots.stream()
                .mapToInt(Root::node)
                .filter(node -> thread.equals(graph.threadAt(node)))
                .findFirst()
                .orElse(0);
        return new ThreadStack(
                thread.name(),
                object == 0 ? null : graph.name(object),
                thread.outOfMemory(),
                total + retainedByRoot.get(object),
                List.copyOf(frames));
    }

    private long countOnce(List<Integer> nodes, IntOpenHashSet counted) {
        long bytes = 0;
        for (int node : nodes) {
            bytes += paths.isOnlyOnStacks(node) && counted.add(node) ? retainedByRoot.get(node) : 0;
        }
        return bytes;
    }

    private List<ThreadStack.Local> locals(List<Integer> nodes) {
        return nodes.stream()
                .distinct()
                .map(node -> new ThreadStack.Local(
                        graph.name(node), graph.type(node).name(), retainedByRoot.get(node.intValue())))
                .sorted(Comparator.comparingLong(ThreadStack.Local::retainedBytes)
                        .reversed())
                .toList();
    }
}
