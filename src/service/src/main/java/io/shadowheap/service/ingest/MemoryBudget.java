package io.shadowheap.service.ingest;

import io.quarkus.runtime.configuration.MemorySize;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;

/** Shares this instance's memory among its runs, by the engine's estimates. */
@Singleton
public class MemoryBudget {
    /** The rest of the JVM's heap is for markings, analyses and baselines under way, which the estimates leave out. */
    private static final double DEFAULT_SHARE = 0.6;

    private final long totalBytes;
    private final long runBytes;
    private final Map<Object, Long> bytesByHolder = new HashMap<>();
    private long heldBytes;

    MemoryBudget(IngestSettings settings) {
        totalBytes = settings.totalMemory().map(MemorySize::asLongValue).orElse((long)
                (Runtime.getRuntime().maxMemory() * DEFAULT_SHARE));
        runBytes = Math.min(
                totalBytes, settings.runMemory().map(MemorySize::asLongValue).orElse(totalBytes));
    }

    public long totalBytes() {
        return totalBytes;
    }

    public synchronized long heldBytes() {
        return heldBytes;
    }

    public synchronized long freeBytes() {
        return totalBytes - heldBytes;
    }

    long runBytes() {
        return runBytes;
    }

    /** Sets what a holder has. Returns false, and changes nothing, if it would grow past the total. */
    synchronized boolean hold(Object holder, long bytes) {
        long growth = bytes - bytesByHolder.getOrDefault(holder, 0L);
        if (growth > 0 && heldBytes + growth > totalBytes) {
            return false;
        }
        bytesByHolder.put(holder, bytes);
        heldBytes += growth;
        return true;
    }

    synchronized boolean hasRoomFor(long bytes) {
        return Math.min(bytes, totalBytes) <= freeBytes();
    }

    /** Returns what the holder had. */
    synchronized long release(Object holder) {
        Long bytes = bytesByHolder.remove(holder);
        heldBytes -= bytes == null ? 0 : bytes;
        return bytes == null ? 0 : bytes;
    }
}
