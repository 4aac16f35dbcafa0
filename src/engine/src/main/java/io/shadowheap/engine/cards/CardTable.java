package io.shadowheap.engine.cards;

import io.shadowheap.engine.checkpoint.Archive;
import java.util.Arrays;

/** One bit a card, set if it is dirty. Threads may write at once if they keep to different clusters. */
public final class CardTable {
    private long[] clusters = {};

    public void cover(int cards) {
        int needed = cards >>> Cards.CLUSTER_SHIFT;
        if (needed > clusters.length) {
            clusters = Arrays.copyOf(clusters, needed + needed / 4);
        }
    }

    public boolean isDirty(int card) {
        return (clusters[card >>> Cards.CLUSTER_SHIFT] & 1L << card) != 0;
    }

    /** Returns whether the card was clean. */
    public boolean dirty(int card) {
        long before = clusters[card >>> Cards.CLUSTER_SHIFT];
        clusters[card >>> Cards.CLUSTER_SHIFT] = before | 1L << card;
        return (before & 1L << card) == 0;
    }

    /** Sets cards {@code from..to)}. */
    public void set(int from, int to, boolean dirty) {
        for (int cluster = from >>> Cards.CLUSTER_SHIFT; cluster << Cards.CLUSTER_SHIFT < to; cluster++) {
            int first = cluster << Cards.CLUSTER_SHIFT;
            long mask = (from > first ? -1L << from : -1L) & (to < first + Long.SIZE ? ~(-1L << to) : -1L);
            clusters[cluster] = dirty ? clusters[cluster] | mask : clusters[cluster] & ~mask;
        }
    }

    /** The highest card in {@code from..to)} that is in the given state, or {@code from - 1}. */
    int highest(int from, int to, boolean dirty) {
        long invert = dirty ? 0 : -1;
        for (int card = to - 1; card >= from; card = (card & -Long.SIZE) - 1) {
            long below = (clusters[card >>> Cards.CLUSTER_SHIFT] ^ invert) << ~card;
            if (below != 0) {
                return Math.max(from - 1, card - Long.numberOfLeadingZeros(below));
            }
        }
        return from - 1;
    }

    /** The first dirty card from a cluster's start on, or -1. */
    int nextDirty(int from) {
        for (int cluster = from >>> Cards.CLUSTER_SHIFT; cluster < clusters.length; cluster++) {
            if (clusters[cluster] != 0) {
                return (cluster << Cards.CLUSTER_SHIFT) + Long.numberOfTrailingZeros(clusters[cluster]);
            }
        }
        return -1;
    }

    public long dirtyCount() {
        return Arrays.stream(clusters).map(Long::bitCount).sum();
    }

    /** Adds the other table's dirty cards to this one, and cleans them there. */
    void takeFrom(CardTable other) {
        for (int cluster = 0; cluster < clusters.length; cluster++) {
            clusters[cluster] |= other.clusters[cluster];
        }
        other.clear();
    }

    void clear() {
        Arrays.fill(clusters, 0);
    }

    /** Cleans the cards of whole clusters that the other table does not have, and returns how many. */
    long retain(CardTable other, int from, int to) {
        long dropped = 0;
        for (int cluster = from >>> Cards.CLUSTER_SHIFT; cluster < to >>> Cards.CLUSTER_SHIFT; cluster++) {
            dropped += Long.bitCount(clusters[cluster] & ~other.clusters[cluster]);
            clusters[cluster] &= other.clusters[cluster];
        }
        return dropped;
    }

    void transfer(Archive archive) {
        clusters = archive.longs(clusters);
    }
}
