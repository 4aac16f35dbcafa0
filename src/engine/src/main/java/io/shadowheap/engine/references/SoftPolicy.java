package io.shadowheap.engine.references;

import io.shadowheap.engine.checkpoint.Archive;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;

/** Keeps a softly reachable object for one second after its last use, for each free MiB of the heap. */
public final class SoftPolicy {
    private static final long MILLIS_PER_FREE_MIB = 1000;

    private final Long2LongOpenHashMap lastUseMillisById = new Long2LongOpenHashMap();
    private long oldestKeptMillis = Long.MIN_VALUE;

    public SoftPolicy() {
        lastUseMillisById.defaultReturnValue(Long.MAX_VALUE); // With no word of its use, a reference is kept.
    }

    public void used(long referenceId, long millis) {
        lastUseMillisById.put(referenceId, millis);
    }

    public void forget(long referenceId) {
        lastUseMillisById.remove(referenceId);
    }

    /** Fixes the clock for one cycle. */
    public void prepare(long nowMillis, long freeBytes) {
        oldestKeptMillis = nowMillis - (freeBytes >> 20) * MILLIS_PER_FREE_MIB;
    }

    /** Any worker may ask, while the mutator waits. */
    boolean keeps(long referenceId) {
        return lastUseMillisById.get(referenceId) >= oldestKeptMillis;
    }

    public void transfer(Archive archive) {
        archive.map(lastUseMillisById);
        oldestKeptMillis = archive.value(oldestKeptMillis);
    }
}
