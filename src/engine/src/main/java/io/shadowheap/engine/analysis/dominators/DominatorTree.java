package io.shadowheap.engine.analysis.dominators;

import io.shadowheap.engine.heap.ShadowHeap;
import java.util.Arrays;

/**
 * The reachable objects, each followed by all that it dominates. A <em>place</em> is an index into that order; place 0
 * stands for the roots together. An object's first child is at the next place, and its next sibling at its {@link #end}.
 */
public final class DominatorTree {
    private final int[] nodes;
    private final int[] ends;
    // The bytes of all earlier places, in two halves, because the search leaves two arrays of ints to spare.
    private final int[] lowBytesBefore;
    private final int[] highBytesBefore;

    private DominatorTree(int[] nodes, int[] ends, int[] lowBytesBefore, int[] highBytesBefore) {
        this.nodes = nodes;
        this.ends = ends;
        this.lowBytesBefore = lowBytesBefore;
        this.highBytesBefore = highBytesBefore;
    }

    /** Takes over three arrays that are longer than {@code count}. Each dominator's number is below its objects'. */
    static DominatorTree arrange(ShadowHeap heap, int count, int[] nodeByNumber, int[] dominators, int[] sizes) {
        Arrays.fill(sizes, 0, count, 1);
        for (int number = count - 1; number > 0; number--) {
            sizes[dominators[number]] += sizes[number];
        }
        // An entry turns from the object's dominator into its next free place, which at last is its end.
        int[] nextFree = dominators;
        int[] nodes = new int[count];
        nextFree[0] = 1;
        for (int number = 1; number < count; number++) {
            int dominator = dominators[number];
            int place = nextFree[dominator];
            nextFree[dominator] += sizes[number];
            nextFree[number] = place + 1;
            nodes[place] = nodeByNumber[number];
        }
        int[] ends = nodeByNumber;
        for (int number = 0; number < count; number++) {
            ends[nextFree[number] - sizes[number]] = nextFree[number];
        }
        var tree = new DominatorTree(nodes, ends, dominators, sizes);
        tree.sumBytes(heap);
        return tree;
    }

    private void sumBytes(ShadowHeap heap) {
        long bytes = 0;
        for (int place = 0; place <= nodes.length; place++) {
            lowBytesBefore[place] = (int) bytes;
            highBytesBefore[place] = (int) (bytes >>> 32);
            bytes += place == 0 || place == nodes.length ? 0 : heap.bytes(nodes[place]);
        }
    }

    public int node(int place) {
        return nodes[place];
    }

    /** The first place after all that this one dominates. */
    public int end(int place) {
        return ends[place];
    }

    public long bytes(int place) {
        return bytesBefore(place + 1) - bytesBefore(place);
    }

    public long retainedBytes(int place) {
        return bytesBefore(ends[place]) - bytesBefore(place);
    }

    private long bytesBefore(int place) {
        return (long) highBytesBefore[place] << 32 | Integer.toUnsignedLong(lowBytesBefore[place]);
    }
}
