package io.shadowheap.engine.mark;

import io.shadowheap.engine.checkpoint.Archive;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** One bit a node. Any thread may mark; growing and clearing need the bitmap to themselves. */
public final class MarkBitmap extends Padded {
    private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);

    private long[] words = {};

    public void cover(int nodeLimit) {
        int needed = (nodeLimit >>> 6) + 1;
        if (needed > words.length) {
            words = Arrays.copyOf(words, needed + needed / 16);
        }
    }

    public int nodeLimit() {
        return (int) Math.min((long) words.length << 6, Integer.MAX_VALUE);
    }

    public boolean isMarked(int node) {
        return (words[node >>> 6] & 1L << node) != 0;
    }

    /** The word that holds a node's bit, or 0 past the end. */
    long wordOf(int node) {
        return node >>> 6 < words.length ? words[node >>> 6] : 0;
    }

    /** Copies the nodes that are neither null nor marked, and returns how many. With no branch, cache misses overlap. */
    int keepUnmarked(int[] nodes, int from, int to, int[] kept) {
        int count = 0;
        for (int i = from; i < to; i++) {
            int node = nodes[i];
            kept[count] = node;
            count += (int) (~wordOf(node) >>> node) & -node >>> 31;
        }
        return count;
    }

    /** Marks some nodes of the word that holds this one, in one update, and returns the bits that this call set. */
    long tryMarkAll(int node, long bits) {
        long[] all = words;
        return (bits & ~all[node >>> 6]) == 0 ? 0 : bits & ~(long) WORD.getAndBitwiseOr(all, node >>> 6, bits);
    }

    /** Returns true to exactly one of the threads that mark a node. */
    public boolean tryMark(int node) {
        return tryMarkAll(node, 1L << node) != 0;
    }

    /** The first marked node in {@code from..limit)}, or the limit. */
    public int nextMarked(int from, int limit) {
        return next(from, limit, 0);
    }

    /** The first unmarked node in {@code from..limit)}, or the limit. */
    public int nextUnmarked(int from, int limit) {
        return next(from, limit, -1);
    }

    private int next(int from, int limit, long invert) {
        if (from >= limit) {
            return limit;
        }
        int index = from >>> 6;
        long word = (words[index] ^ invert) & -1L << from;
        for (int last = (limit - 1) >>> 6; word == 0 && index < last; ) {
            word = words[++index] ^ invert;
        }
        return Math.min(limit, (index << 6) + Long.numberOfTrailingZeros(word));
    }

    /** Clears every word that holds a node of {@code from..limit)}. Regions never share a word. */
    public void clear(int from, int limit) {
        Arrays.fill(words, from >>> 6, (int) ((limit + 63L) >>> 6), 0);
    }

    void transfer(Archive archive) {
        words = archive.longs(words);
    }
}
