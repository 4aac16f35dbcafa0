package io.shadowheap.agent.sample;

import java.lang.ref.WeakReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sampled allocation. It passes from the allocating thread to the keeper's, and on to the session's. */
final class Sample {
    final int hookSite;
    final long bytes;

    /** How many allocations of its site it stands for. */
    final float count;

    final int length;

    /** How many collections had ended when it was born. */
    final long epoch;

    final long bornMicros;

    /** The keeper replaces it. */
    volatile WeakReference<Object> reference;

    /** How many samples the keeper had given up when this one grew old enough for that. */
    volatile long lostBefore = Long.MAX_VALUE;

    // Dropped once they have ids, since they keep classes loaded.
    @Nullable
    Class<?> type;

    List<StackWalker.StackFrame> frames;

    // The session's thread owns the rest.
    int classId;
    int siteId;
    long weightBytes;

    /** Its id in the stream, or 0 while the stream's reader does not follow it. */
    long id;

    /** A heavy sample takes several ids in a row. */
    int pieces;

    boolean dead;
    boolean lost;
    int linkedBaseline;

    /** How many walks in a row have not reached it. */
    int misses;

    Sample(
            int hookSite,
            Class<?> type,
            long bytes,
            int length,
            double count,
            List<StackWalker.StackFrame> frames,
            WeakReference<Object> reference,
            long epoch,
            long bornMicros) {
        this.hookSite = hookSite;
        this.type = type;
        this.bytes = bytes;
        this.length = length;
        this.count = (float) count;
        this.weightBytes = Math.round(bytes * count);
        this.frames = frames;
        this.reference = reference;
        this.epoch = epoch;
        this.bornMicros = bornMicros;
    }
}
