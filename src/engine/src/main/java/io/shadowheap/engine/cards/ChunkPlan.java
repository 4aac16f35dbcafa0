package io.shadowheap.engine.cards;

import io.shadowheap.engine.heap.Region;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts the regions of a scan into chunks of whole clusters. The first half go whole, the next quarter in halves, and so
 * on: large chunks keep claiming cheap, and small ones at the end let the workers finish together.
 */
final class ChunkPlan {
    private static final int MIN_CARDS = 4 << Cards.CLUSTER_SHIFT;
    private static final int MAX_CARDS = Cards.at(4 << 20);

    private ChunkPlan() {}

    /** Cards {@code from..to)} of the heap, all in one region. */
    record Chunk(Region region, int from, int to) {}

    static List<Chunk> of(List<Region> regions, int cardsPerRegion) {
        var chunks = new ArrayList<Chunk>();
        int size = cardsPerRegion;
        int groupEnd = regions.size() / 2;
        for (int position = 0; position < regions.size(); position++) {
            while (position >= groupEnd && size > MIN_CARDS) {
                size /= 2;
                groupEnd += (regions.size() - groupEnd) / 2;
            }
            int first = Cards.at(regions.get(position).start());
            int cards = Math.min(size, MAX_CARDS);
            for (int from = first; from < first + cardsPerRegion; from += cards) {
                chunks.add(new Chunk(regions.get(position), from, from + cards));
            }
        }
        return chunks;
    }
}
