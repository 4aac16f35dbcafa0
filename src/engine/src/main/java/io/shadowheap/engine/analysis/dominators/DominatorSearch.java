package io.shadowheap.engine.analysis.dominators;

import io.shadowheap.engine.analysis.graph.HeapGraph;
import io.shadowheap.engine.analysis.graph.NodeSet;
import io.shadowheap.engine.analysis.graph.Reach;
import io.shadowheap.engine.analysis.graph.Root;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import java.util.Arrays;

/**
 * Finds every reachable object's immediate dominator. A soft or final reference holds its referent only if nothing
 * holds it strongly, and what it holds takes nothing from the retained size of any strong holder.
 */
public final class DominatorSearch {
    /*
     * Lengauer and Tarjan's algorithm ("A Fast Algorithm for Finding Dominators in a Flowgraph", 1979), run on the joins
     * alone. Most objects have one incoming edge, so their dominator is their parent in the depth-first tree, and so is
     * their semidominator. What such objects add to the semidominator of a join v, for an edge u → v, is therefore
     * known at once: the nearest common ancestor of u and v, which is on the stack. Only the joins above u can add more,
     * so the edge is kept as one from the nearest of them, and repeats are dropped. No list of predecessors is built.
     *
     * Objects are numbered from 1 in depth-first order. Number 0 stands for all roots together.
     */
    private static final int ROOT = -1;

    private final ShadowHeap heap;
    private final int[] mirrorByClass;
    private final NodeSet isJoin;
    private final NodeSet weaklyHeld;
    private final Joins joins;
    private final int[] nodeByNumber;
    private final int[] parentByNumber;
    /** For joins: {@link #ROOT}, or the join's index once it has been entered. */
    private final int[] joinByNode;

    private int[] stackNumbers = new int[1024];
    private int[] stackSlots = new int[stackNumbers.length];
    private int depth;
    private int count;
    private int nearestJoin = Joins.NONE;

    private DominatorSearch(HeapGraph graph, Reach reach, int[] spare) {
        heap = graph.heap();
        mirrorByClass = graph.mirrorByClass();
        isJoin = reach.joins();
        weaklyHeld = reach.weaklyHeld();
        joins = new Joins(isJoin.size());
        nodeByNumber = spare;
        parentByNumber = new int[reach.objects() + 2];
        joinByNode = new int[heap.nodeLimit() + 2];
    }

    /** @param spare has room for two more than the objects reached, and becomes part of the tree */
    public static DominatorTree run(HeapGraph graph, Reach reach, int[] spare) {
        var search = new DominatorSearch(graph, reach, spare);
        // An edge to a root changes no dominator, and is passed over.
        int[] roots = graph.roots().stream()
                .mapToInt(Root::node)
                .filter(search::claimRoot)
                .toArray();
        for (int root : roots) {
            search.enter(root, 0, false);
            while (search.depth > 0) {
                search.advance();
            }
        }
        search.joins.resolve(search.parentByNumber);
        return DominatorTree.arrange(
                graph.heap(), search.count + 1, search.nodeByNumber, search.parentByNumber, search.joinByNode);
    }

    private boolean claimRoot(int node) {
        boolean isNew = joinByNode[node] != ROOT;
        isJoin.add(node);
        joinByNode[node] = ROOT;
        return isNew;
    }

    /** Goes on with the object on top of the stack, until it enters another or is done. */
    private void advance() {
        int top = depth - 1;
        int number = stackNumbers[top];
        int node = nodeByNumber[number];
        Region region = heap.regionOf(node);
        int ordinal = node - region.firstNode();
        long header = region.header(ordinal);
        int[] slots = region.slots();
        int first = Header.firstSlot(header);
        int end = region.firstSlot(ordinal + 1);
        int slot = first + stackSlots[top];
        if (slot == first
                && Header.isActiveReference(header)
                && !(Reach.holdsReferent(header) && weaklyHeld.contains(slots[first]))) {
            slot++;
        }
        boolean weak = weaklyHeld.contains(node);
        for (; slot <= end; slot++) {
            int target = slot < end ? slots[slot] : mirrorByClass[Header.classId(header)];
            if (target == 0 || (weak && !weaklyHeld.contains(target))) {
                continue;
            }
            boolean join = isJoin.contains(target);
            if (!join && isLeaf(target)) {
                nodeByNumber[++count] = target;
                parentByNumber[count] = number;
            } else if (!join || joinByNode[target] == 0) {
                stackSlots[top] = slot + 1 - first;
                enter(target, number, join);
                return;
            } else if (joinByNode[target] != ROOT) {
                meetAgain(number, joinByNode[target]);
            }
        }
        depth = top;
        if (joins.number(nearestJoin) == number) {
            nearestJoin = joins.leave(nearestJoin);
        }
    }

    private boolean isLeaf(int node) {
        Region region = heap.regionOf(node);
        int ordinal = node - region.firstNode();
        return region.slotCount(ordinal) == 0 && mirrorByClass[Header.classId(region.header(ordinal))] == 0;
    }

    private void enter(int node, int parent, boolean join) {
        int number = ++count;
        nodeByNumber[number] = node;
        parentByNumber[number] = parent;
        if (join) {
            nearestJoin = joins.enter(number, parent, nearestJoin);
            joinByNode[node] = nearestJoin;
        }
        if (depth == stackNumbers.length) {
            int length = (int) Math.min(2L * depth, parentByNumber.length);
            stackNumbers = Arrays.copyOf(stackNumbers, length);
            stackSlots = Arrays.copyOf(stackSlots, length);
        }
        stackNumbers[depth] = number;
        stackSlots[depth++] = 0;
    }

    private void meetAgain(int from, int join) {
        if (joins.isDominatedByRoots(join)) {
            return;
        }
        int number = joins.number(join);
        if (number > from) {
            joins.offerSemidominator(join, from);
        } else if ((nearestJoin <= join || joins.addEdge(nearestJoin, join)) && !joins.isOpen(join)) {
            int above = -Arrays.binarySearch(stackNumbers, 0, depth, number) - 2;
            joins.offerSemidominator(join, above < 0 ? 0 : stackNumbers[above]);
        }
    }
}
