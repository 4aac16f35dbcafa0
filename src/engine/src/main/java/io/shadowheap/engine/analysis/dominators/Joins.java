package io.shadowheap.engine.analysis.dominators;

import io.shadowheap.engine.analysis.graph.NodeSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The objects with several incoming edges, indexed from 1 in depth-first order, and the edges among them. */
final class Joins {
    static final int NONE = 0;

    private static final int PAGE_SHIFT = 14;
    private static final int PAGE_MASK = (1 << PAGE_SHIFT) - 1;

    private final int[] numbers;
    private final int[] semidominators;
    /** The nearest join above, until paths are compressed. */
    private final int[] ancestors;
    /** A join's last edge; then the next in its bucket; then the join whose dominator it shares; then its dominator. */
    private final int[] links;

    private final NodeSet left;
    /** Each edge has its source in the high half, and the target's edge before it in the low half. */
    private final List<long[]> edgePages = new ArrayList<>();

    private final IntArrayList chain = new IntArrayList();
    private int[] lowestAbove = {};
    private int count;
    private int edges;

    Joins(int capacity) {
        numbers = new int[capacity + 1];
        semidominators = new int[capacity + 1];
        ancestors = new int[capacity + 1];
        links = new int[capacity + 1];
        left = new NodeSet(capacity + 1);
    }

    int enter(int number, int parentNumber, int joinAbove) {
        int join = ++count;
        numbers[join] = number;
        semidominators[join] = parentNumber;
        ancestors[join] = joinAbove;
        return join;
    }

    /** Returns the join above. */
    int leave(int join) {
        left.add(join);
        return ancestors[join];
    }

    boolean isOpen(int join) {
        return !left.contains(join);
    }

    int number(int join) {
        return numbers[join];
    }

    boolean isDominatedByRoots(int join) {
        return semidominators[join] == 0;
    }

    void offerSemidominator(int join, int number) {
        semidominators[join] = Math.min(semidominators[join], number);
    }

    /** Returns false if it repeats the target's last edge. */
    boolean addEdge(int from, int to) {
        if (links[to] != 0 && (int) (edge(links[to]) >>> 32) == from) {
            return false;
        }
        edges = Math.incrementExact(edges);
        if (edges >>> PAGE_SHIFT == edgePages.size()) {
            edgePages.add(new long[1 << PAGE_SHIFT]);
        }
        edgePages.get(edges >>> PAGE_SHIFT)[edges & PAGE_MASK] = (long) from << 32 | links[to];
        links[to] = edges;
        return true;
    }

    private long edge(int index) {
        return edgePages.get(index >>> PAGE_SHIFT)[index & PAGE_MASK];
    }

    /** Replaces each join's parent by its immediate dominator. */
    void resolve(int[] parentByNumber) {
        lowestAbove = new int[count + 1];
        Arrays.setAll(lowestAbove, join -> join);
        int[] buckets = new int[count + 1];
        for (int join = count; join > 0; join--) {
            for (int index = links[join]; index != 0; index = (int) edge(index)) {
                offerSemidominator(join, semidominators[lowest((int) (edge(index) >>> 32), join + 1)]);
            }
            // It waits until all joins below its semidominator are done.
            int found = Arrays.binarySearch(numbers, 0, join, semidominators[join]);
            int firstBelow = found >= 0 ? found + 1 : -found - 1;
            links[join] = buckets[firstBelow];
            buckets[firstBelow] = join;
            emptyBucket(buckets[join], join);
        }
        edgePages.clear();
        for (int join = 1; join <= count; join++) {
            links[join] = links[join] == join ? semidominators[join] : links[links[join]];
            parentByNumber[numbers[join]] = links[join];
        }
    }

    private void emptyBucket(int first, int firstDone) {
        for (int join = first; join != NONE; ) {
            int next = links[join];
            int lowest = lowest(join, firstDone);
            links[join] = semidominators[lowest] < semidominators[join] ? lowest : join;
            join = next;
        }
    }

    /** Of a join and those above it that are done, the one with the lowest semidominator. Compresses the way there. */
    private int lowest(int start, int firstDone) {
        int top = start;
        for (; ancestors[top] >= firstDone; top = ancestors[top]) {
            chain.push(top);
        }
        while (!chain.isEmpty()) {
            int join = chain.popInt();
            if (semidominators[lowestAbove[top]] < semidominators[lowestAbove[join]]) {
                lowestAbove[join] = lowestAbove[top];
            }
            ancestors[join] = ancestors[top];
            top = join;
        }
        return lowestAbove[start];
    }
}
