package io.shadowheap.engine.cards;

import io.shadowheap.engine.heap.Region;

/** For each card of an old region, the object that covers its first byte. */
public final class ObjectStarts {
    private final Region region;

    /** Twice the ordinal, plus one if the object starts before the card. That spares a scan the cache miss of its offset. */
    private final int[] coveringByCard;

    private int coveredCards;
    private int watermark;

    ObjectStarts(Region region, int cards) {
        this.region = region;
        this.coveringByCard = new int[cards];
    }

    /** How many of the region's objects are registered. A scan goes no further. */
    public int watermark() {
        return watermark;
    }

    /** Registers the objects added since the last time. */
    void catchUp() {
        register(watermark, region.count());
        watermark = region.count();
    }

    /** Brings the records up to date after dead objects were merged into fillers. */
    public void repair() {
        coveredCards = 0;
        register(0, watermark);
    }

    private void register(int from, int to) {
        for (int ordinal = from; ordinal < to; ordinal++) {
            long end = region.offset(ordinal + 1);
            while (coveredCards < coveringByCard.length && Cards.address(coveredCards) < end) {
                boolean startsBefore = region.offset(ordinal) < Cards.address(coveredCards);
                coveringByCard[coveredCards++] = 2 * ordinal + (startsBefore ? 1 : 0);
            }
        }
    }

    /** The first object that starts on or after a card; failing that, the watermark. */
    int firstFrom(int card) {
        if (region.type().isHumongous()) {
            return watermark > 0 && region.offset(0) < Cards.address(card) ? 1 : 0;
        }
        return card < coveredCards ? (coveringByCard[card] + 1) >>> 1 : watermark;
    }

    /** The object that covers the first byte of a card, counted from the region's start; past the top, the watermark. */
    public int covering(int card) {
        if (region.type().isHumongous()) {
            return 0;
        }
        return card < coveredCards ? coveringByCard[card] >>> 1 : watermark;
    }
}
