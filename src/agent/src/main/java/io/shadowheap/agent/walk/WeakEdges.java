package io.shadowheap.agent.walk;

import io.shadowheap.events.EventSink;

/**
 * The referents of weak, phantom and final references. Reading a referent keeps it through the JVM's current marking, and
 * doing so in each walk could keep it for ever. So it is read once, when its reference is found, and never followed.
 */
final class WeakEdges {
    private static final int EDGES_PER_STEP = 1024;

    /** Marks a second half that is a referent's key, not yet its id. */
    private static final long UNRESOLVED = Long.MIN_VALUE;

    private final Pairs edges;
    private final ObjectTable table;
    private final KeyIndex index;
    private final int[] candidates = new int[2];
    private int read;
    private int kept;

    WeakEdges(Memory memory, ObjectTable table, KeyIndex index) {
        this.edges = new Pairs(memory);
        this.table = table;
        this.index = index;
    }

    void add(int referenceId, long referentKey) {
        edges.add(referenceId, referentKey | UNRESOLVED);
    }

    /**
     * After tracing, sends the new edges whose referents it reached, and clears those whose referents are about to be
     * forgotten. Returns true when done.
     */
    boolean settleStep(EventSink sink) {
        for (int end = Math.min(read + EDGES_PER_STEP, edges.size()); read < end; read++) {
            int referenceId = (int) edges.first(read);
            int referentId = KnownHeap.isDoomed(table, referenceId) ? 0 : settle(referenceId, edges.second(read), sink);
            if (referentId != 0) {
                edges.set(kept++, referenceId, referentId);
            }
        }
        if (read < edges.size()) {
            return false;
        }
        truncate(kept);
        return true;
    }

    void clear() {
        truncate(0);
    }

    private int settle(int referenceId, long referent, EventSink sink) {
        if (referent < 0) {
            if (index.find(referent & ~UNRESOLVED, candidates) != 1 || !table.isReached(candidates[0])) {
                return 0;
            }
            sink.stored(referenceId, 0, candidates[0]);
            return candidates[0];
        }
        if (KnownHeap.isDoomed(table, (int) referent)) {
            sink.stored(referenceId, 0, EventSink.NULL);
            return 0;
        }
        return (int) referent;
    }

    private void truncate(int size) {
        edges.truncate(size);
        read = 0;
        kept = 0;
    }
}
