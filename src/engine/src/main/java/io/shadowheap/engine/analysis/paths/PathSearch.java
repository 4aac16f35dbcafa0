package io.shadowheap.engine.analysis.paths;

import io.shadowheap.engine.analysis.graph.HeapGraph;
import io.shadowheap.engine.analysis.graph.NodeSet;
import io.shadowheap.engine.analysis.graph.Reach;
import io.shadowheap.engine.analysis.graph.Root;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.events.ClassDefined;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.List;

/**
 * Searches breadth first, three times over: from statics, threads and the JVM's roots; then from local variables; then
 * through soft and final references. So a path is strong if it can be, and as lasting as it can be.
 */
public final class PathSearch {
    private static final int BATCH = 64;
    private static final String NO_QUEUE = "java.lang.ref.ReferenceQueue$Null";
    private static final String THREAD_LOCAL_ENTRY = "java.lang.ThreadLocal$ThreadLocalMap$Entry";

    private final HeapGraph graph;
    private final ShadowHeap heap;
    private final int[] mirrorByClass;
    private final PathTree tree = new PathTree();
    private final List<Path> paths = tree.all();
    private final Steps steps;
    private final Long2ObjectOpenHashMap<Tally> tallyByKey = new Long2ObjectOpenHashMap<>();
    private final IntArrayList holdingReferences = new IntArrayList();
    private final int[] pathByNode;
    private final int[] queue;
    private final NodeSet joins;
    private final NodeSet weaklyHeld;
    private final NodeSet onlyOnStacks;
    private final int minLevelToSort;
    private int scanned;
    private int queued;
    private long touched;

    /**
     * @param queue has room for every live object, and is free again afterwards
     * @param objectsMove if not, large levels are read in address order, which is faster but lets addresses break ties
     */
    public PathSearch(HeapGraph graph, int[] queue, boolean objectsMove) {
        this.minLevelToSort =
                objectsMove ? Integer.MAX_VALUE : Math.max(1 << 16, graph.heap().nodeLimit() / Long.SIZE);
        this.graph = graph;
        this.heap = graph.heap();
        this.mirrorByClass = graph.mirrorByClass();
        this.steps = new Steps(graph, tree);
        this.queue = queue;
        this.pathByNode = new int[heap.nodeLimit()];
        this.joins = new NodeSet(heap.nodeLimit());
        this.weaklyHeld = new NodeSet(heap.nodeLimit());
        this.onlyOnStacks = new NodeSet(heap.nodeLimit());
        searchFromRoots(false);
        searchFromRoots(true);
        searchThroughReferences();
        tree.sum();
    }

    public PathTree tree() {
        return tree;
    }

    /** The top of the tree for an object that was not reached. */
    public Path pathOf(int node) {
        return paths.get(pathByNode[node]);
    }

    public int pathIdOf(int node) {
        return pathByNode[node];
    }

    /** Whether a root's object is held by local variables, and by nothing that outlasts them. */
    public boolean isOnlyOnStacks(int node) {
        return onlyOnStacks.contains(node);
    }

    public Reach reach() {
        return new Reach(queued, joins, weaklyHeld);
    }

    private void searchFromRoots(boolean locals) {
        for (Root root : graph.roots()) {
            if ((root.rank() == Root.Rank.LOCAL) == locals && isNew(root.node())) {
                enqueue(root.node(), steps.ofRoot(root).id);
                if (locals) {
                    onlyOnStacks.add(root.node());
                }
            }
        }
        drain();
    }

    private void searchThroughReferences() {
        int firstWeaklyHeld = queued;
        for (int next = 0; next < holdingReferences.size(); drain()) {
            for (; next < holdingReferences.size(); next++) {
                int reference = holdingReferences.getInt(next);
                Region region = heap.regionOf(reference);
                int referent = region.slots()[region.firstSlot(reference - region.firstNode())];
                if (isNew(referent)) {
                    enqueue(referent, steps.toReferent(pathOf(reference), graph.classId(reference)).id);
                }
            }
        }
        for (int index = firstWeaklyHeld; index < queued; index++) {
            weaklyHeld.add(queue[index]);
        }
    }

    private void drain() {
        for (int levelEnd = scanned; scanned < queued; ) {
            if (scanned == levelEnd) {
                levelEnd = queued;
                if (levelEnd - scanned >= minLevelToSort) {
                    sortByAddress(scanned, levelEnd);
                }
            }
            int end = Math.min(levelEnd, scanned + BATCH);
            touch(scanned, end);
            for (int index = scanned; index < end; index++) {
                scan(queue[index]);
            }
            scanned = end;
        }
    }

    private void sortByAddress(int from, int to) {
        var level = new NodeSet(heap.nodeLimit());
        for (int index = from; index < to; index++) {
            level.add(queue[index]);
        }
        level.copyTo(queue, from);
    }

    /** Loads that do not depend on each other let the processor wait for many cache misses at once. */
    private void touch(int from, int to) {
        long sum = 0;
        for (int index = from; index < to; index++) {
            int node = queue[index];
            Region region = heap.regionOf(node);
            int ordinal = node - region.firstNode();
            sum += region.header(ordinal) + region.offset(ordinal) + pathByNode[node];
        }
        for (int index = from; index < to; index++) {
            Region region = heap.regionOf(queue[index]);
            int slot = region.firstSlot(queue[index] - region.firstNode());
            sum += slot < region.slots().length ? region.slots()[slot] : 0;
        }
        touched += sum;
    }

    private void scan(int node) {
        Region region = heap.regionOf(node);
        int ordinal = node - region.firstNode();
        long header = region.header(ordinal);
        int classId = Header.classId(header);
        Tally tally = tally(node, classId);
        tally.objects++;
        tally.bytes += region.bytes(ordinal);

        int[] slots = region.slots();
        int first = Header.firstSlot(header);
        int end = region.firstSlot(ordinal + 1);
        int slot = first;
        if (Header.isActiveReference(header)) {
            meetReference(node, header, tally, slots, end);
            slot++;
        }
        int[] nextPaths = tally.nextPaths;
        int toClass = nextPaths.length - 1;
        for (; slot < end; slot++) {
            if (isNew(slots[slot])) {
                int step = Math.min(slot - first, toClass - 1);
                if (nextPaths[step] == 0) {
                    nextPaths[step] = steps.ofSlot(tally.path, classId, step).id;
                }
                enqueue(slots[slot], nextPaths[step]);
            }
        }
        if (isNew(mirrorByClass[classId])) {
            enqueue(mirrorByClass[classId], steps.toClass(tally.path, classId).id);
        }
    }

    private void meetReference(int node, long header, Tally tally, int[] slots, int end) {
        int first = Header.firstSlot(header);
        int referent = slots[first];
        if (!graph.isLive(referent)) {
            if (Header.kind(header) == ClassDefined.Kind.PHANTOM_REFERENCE) {
                tally.path.danglingPhantoms++;
            } else {
                tally.path.danglingReferences++;
                tally.path.unclearedReferences += awaitsItsQueue(tally.classId, slots, first, end) ? 1 : 0;
            }
        } else if (Reach.holdsReferent(header)) {
            holdingReferences.add(node);
        } else if (pathByNode[referent] != 0 && pathOf(referent).kind == Path.Kind.FIELD) {
            ClassDefined type = heap.classes().get(tally.classId);
            int slot = type.name().equals(THREAD_LOCAL_ENTRY)
                    ? first + type.fields().indexOf("value")
                    : first;
            if (slot > first && slot < end && slots[slot] != 0 && pathByNode[slots[slot]] == 0) {
                // The scan then meets the value again, and takes it for a join, which does no harm.
                enqueue(slots[slot], steps.toThreadLocalValue(tally.path, pathOf(referent)).id);
            }
        }
    }

    /** Once the JVM has cleared and enqueued a reference, it has a stand-in for its queue, as one without a queue does. */
    private boolean awaitsItsQueue(int classId, int[] slots, int first, int end) {
        int slot = first + heap.classes().get(classId).fields().indexOf("queue");
        return slot > first
                && slot < end
                && slots[slot] != 0
                && !graph.type(slots[slot]).name().equals(NO_QUEUE);
    }

    private Tally tally(int node, int classId) {
        Path path = paths.get(pathByNode[node]);
        Tally last = path.lastTally;
        return last != null && last.classId == classId ? last : lookUpTally(path, node, classId);
    }

    private Tally lookUpTally(Path path, int node, int classId) {
        long key = (long) path.id << 32 | classId;
        Tally tally = tallyByKey.get(key);
        if (tally == null) {
            tally = new Tally(
                    path, classId, heap.classes().get(classId).fields().size());
            tallyByKey.put(key, tally);
            path.firstNode = path.tallies.isEmpty() ? node : path.firstNode;
            path.tallies.add(tally);
        }
        path.lastTally = tally;
        return tally;
    }

    /** Notes an edge to a node, and says whether it is the first. */
    private boolean isNew(int node) {
        if (node == 0) {
            return false;
        } else if (pathByNode[node] == 0) {
            return true;
        }
        joins.add(node);
        return false;
    }

    private void enqueue(int node, int pathId) {
        pathByNode[node] = pathId;
        queue[queued++] = node;
    }
}
