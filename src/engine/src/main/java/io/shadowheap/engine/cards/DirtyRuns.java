package io.shadowheap.engine.cards;

import io.shadowheap.engine.cards.CardTally.Measure;
import io.shadowheap.engine.cards.ChunkPlan.Chunk;
import io.shadowheap.engine.heap.Region;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** The runs of dirty cards in the chunk that one worker has in hand, from high addresses to low. */
final class DirtyRuns {
    private static final int HEADERS_PER_LINE = 8;
    private static final int SLOTS_PER_LINE = 16;

    private final IntArrayList bounds = new IntArrayList();
    private final IntArrayList firstOrdinals = new IntArrayList();
    /** Only written, so that the loads that stand in for prefetches are not optimised away. */
    private long touched;

    /** Finds a chunk's runs, cleans them, and records how they lie. */
    void take(CardTable table, Chunk chunk, CardTally tally) {
        bounds.clear();
        int dirtyCards = 0;
        int longestDirty = 0;
        int longestClean = 0;
        int cleanRuns = 0;
        for (int end = chunk.to(); end > chunk.from(); ) {
            int runEnd = table.highest(chunk.from(), end, true) + 1;
            int runStart = table.highest(chunk.from(), runEnd, false) + 1;
            longestClean = Math.max(longestClean, end - runEnd);
            cleanRuns += runEnd < end ? 1 : 0;
            if (runStart < runEnd) {
                bounds.add(runStart);
                bounds.add(runEnd);
                dirtyCards += runEnd - runStart;
                longestDirty = Math.max(longestDirty, runEnd - runStart);
            }
            end = runStart;
        }
        table.set(chunk.from(), chunk.to(), false);
        tally.record(Measure.DIRTY_CARDS, dirtyCards);
        tally.record(Measure.CLEAN_CARDS, chunk.to() - chunk.from() - dirtyCards);
        tally.record(Measure.LONGEST_DIRTY_RUN, longestDirty);
        tally.record(Measure.LONGEST_CLEAN_RUN, longestClean);
        tally.record(Measure.ALTERNATIONS, cleanRuns + count() - 1);
    }

    /** A run's start record, headers and slots are three cache misses in a row, so each is loaded for all runs at once. */
    void prefetch(Region region, ObjectStarts starts) {
        firstOrdinals.size(count());
        int[] ordinals = firstOrdinals.elements();
        for (int run = 0; run < count(); run++) {
            ordinals[run] = starts.covering(from(run) - Cards.at(region.start()));
        }
        long sum = 0;
        for (int run = 0; run < count(); run++) {
            for (int line = 0; line < 3; line++) {
                int ordinal = Math.min(ordinals[run] + line * HEADERS_PER_LINE, region.count());
                sum += region.header(ordinal);
            }
        }
        int[] slots = region.slots();
        for (int run = 0; run < count() && slots.length > 0; run++) {
            for (int line = 0; line < 3; line++) {
                sum += slots[Math.min(region.firstSlot(ordinals[run]) + line * SLOTS_PER_LINE, slots.length - 1)];
            }
        }
        touched = sum;
    }

    int count() {
        return bounds.size() / 2;
    }

    int from(int run) {
        return bounds.getInt(2 * run);
    }

    int to(int run) {
        return bounds.getInt(2 * run + 1);
    }
}
