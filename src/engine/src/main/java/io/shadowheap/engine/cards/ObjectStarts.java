package io.shadowheap.engine.cards;

import io.shadowheap.engine.heap.Region;
import java.util.Arrays;

/** For each card of an old region, the first and the last object that start on it. */
public final class ObjectStarts {
    private static final int NONE = -1;

    private final Region region;
    private final int[] firstByCard;
    private final int[] lastByCard;
    private int watermark;

    ObjectStarts(Region region, int cards) {
        this.region = region;
        this.firstByCard = new int[cards];
        this.lastByCard = new int[cards];
        repair();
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
        Arrays.fill(firstByCard, NONE);
        Arrays.fill(lastByCard, NONE);
        register(0, watermark);
    }

    private void register(int from, int to) {
        for (int ordinal = from; ordinal < to; ordinal++) {
            if (region.bytes(ordinal) > 0) {
                int card = Cards.at(region.offset(ordinal));
                if (firstByCard[card] == NONE) {
                    firstByCard[card] = ordinal;
                }
                lastByCard[card] = ordinal;
            }
        }
    }

    /** The object that covers the first byte of a card, counted from the region's start; past the top, the last one. */
    public int covering(int card) {
        if (region.type().isHumongous()) {
            return 0;
        }
        int first = firstByCard[card];
        if (first != NONE && region.offset(first) == Cards.address(card)) {
            return first;
        }
        int before = card - 1;
        while (before >= 0 && lastByCard[before] == NONE) {
            before--;
        }
        return before < 0 ? 0 : lastByCard[before];
    }
}
