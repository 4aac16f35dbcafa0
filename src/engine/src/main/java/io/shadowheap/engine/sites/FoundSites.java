package io.shadowheap.engine.sites;

import io.shadowheap.engine.checkpoint.Archive;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;

/** The sites of those found objects that were also sampled. */
public final class FoundSites {
    private static final int WEIGHT_BITS = 40;

    private final Long2LongOpenHashMap byObjectId = new Long2LongOpenHashMap();

    void put(long objectId, int account, long weightBytes) {
        byObjectId.put(objectId, (long) account << WEIGHT_BITS | weightBytes);
    }

    /** The object's account in the {@link SiteLedger}, or 0. */
    public int account(long objectId) {
        return (int) (byObjectId.get(objectId) >>> WEIGHT_BITS);
    }

    /** The bytes that the object stands for, or 0. */
    public long weightBytes(long objectId) {
        return byObjectId.get(objectId) & (1L << WEIGHT_BITS) - 1;
    }

    public void forget(long objectId) {
        byObjectId.remove(objectId);
    }

    public void clear() {
        byObjectId.clear();
    }

    void transfer(Archive archive) {
        archive.map(byObjectId);
    }
}
