package io.shadowheap.engine.compare;

import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmCollection.Occupancy;
import org.jspecify.annotations.Nullable;

/** Allocation and promotion, as the JVM's collections show them. */
public final class CollectionRates {
    private @Nullable Occupancy lastAfter;
    private long firstMicros;
    private long lastMicros;
    private long allocatedBytes;
    private long promotedBytes;
    private boolean promotionKnown;
    private boolean youngSeen;
    private boolean concurrentSeen;
    private long startMicros = Long.MAX_VALUE;
    private long endMicros;
    private double pauseMillis;

    public void add(JvmCollection collection) {
        startMicros = Math.min(startMicros, collection.startMicros());
        endMicros = Math.max(endMicros, collection.startMicros() + Math.round(collection.durationMillis() * 1000));
        pauseMillis += collection.pauseMillis();
        youngSeen |= collection.kind() == JvmCollection.Kind.YOUNG;
        concurrentSeen |= collection.kind() == JvmCollection.Kind.CONCURRENT;
        Occupancy before = collection.before();
        Occupancy after = collection.after();
        // The application allocates while a concurrent cycle runs, so only pauses give clean figures.
        if (collection.kind() == JvmCollection.Kind.CONCURRENT || before == null || after == null) {
            return;
        }
        if (lastAfter == null) {
            firstMicros = collection.startMicros();
        } else {
            allocatedBytes += Math.max(0, before.usedBytes() - lastAfter.usedBytes());
            if (collection.kind() == JvmCollection.Kind.YOUNG
                    && before.oldBytes() != null
                    && after.oldBytes() != null) {
                promotedBytes += Math.max(0, after.oldBytes() - before.oldBytes());
                promotionKnown = true;
            }
        }
        lastMicros = collection.startMicros();
        lastAfter = after;
    }

    /** G1's concurrent cycle ends amid a half-filled eden. ZGC and Shenandoah have little else to go by. */
    public boolean showsHeapSize(JvmCollection collection) {
        return collection.kind() != JvmCollection.Kind.CONCURRENT || !youngSeen;
    }

    public double spanMillis() {
        return Math.max(0, endMicros - startMicros) / 1000.0;
    }

    public double pauseMillis() {
        return pauseMillis;
    }

    /** A log without times has its pauses back to back, and no share or rate can be had from it. */
    public boolean hasTimes() {
        return spanMillis() > pauseMillis * 1.001;
    }

    /** Since the first collection. */
    public long allocatedBytes() {
        return allocatedBytes;
    }

    /** Since the first collection; null until one has told. */
    public @Nullable Long promotedBytes() {
        return promotionKnown ? Long.valueOf(promotedBytes) : null;
    }

    public @Nullable Double allocatedBytesPerSecond() {
        return perSecond(allocatedBytes);
    }

    /** By young collections. A mixed or full one frees old objects too, which hides what it promotes. */
    public @Nullable Double promotedBytesPerSecond() {
        return promotionKnown ? perSecond(promotedBytes) : null;
    }

    private @Nullable Double perSecond(long bytes) {
        // Between two of Shenandoah's rare pauses, its concurrent cycles have freed untold bytes.
        return (youngSeen || !concurrentSeen) && hasTimes() && lastMicros > firstMicros
                ? Double.valueOf(bytes * 1e6 / (lastMicros - firstMicros))
                : null;
    }
}
