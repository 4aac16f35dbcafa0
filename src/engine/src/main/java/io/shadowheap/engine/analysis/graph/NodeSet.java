package io.shadowheap.engine.analysis.graph;

import java.util.Arrays;

/** One bit a node, for one thread. */
public final class NodeSet {
    private final long[] words;

    public NodeSet(int nodeLimit) {
        words = new long[(nodeLimit >>> 6) + 1];
    }

    public void add(int node) {
        words[node >>> 6] |= 1L << node;
    }

    public boolean contains(int node) {
        return (words[node >>> 6] & 1L << node) != 0;
    }

    /** Writes the nodes in ascending order. */
    public void copyTo(int[] array, int from) {
        for (int index = 0; index < words.length; index++) {
            for (long word = words[index]; word != 0; word &= word - 1) {
                array[from++] = (index << 6) + Long.numberOfTrailingZeros(word);
            }
        }
    }

    public int size() {
        return Arrays.stream(words).mapToInt(Long::bitCount).sum();
    }
}
