package io.shadowheap.agent.walk;

/** All that lasts from one walk to the next: what the stream's reader believes of the heap. */
final class KnownHeap {
    /** An object is forgotten by this many walks in a row that miss it. */
    static final int MISSES_TO_FORGET = 3;

    final Memory memory = new Memory();
    final ObjectTable table = new ObjectTable(memory);
    final KeyIndex index = new KeyIndex(memory, table);
    final WeakEdges weakEdges = new WeakEdges(memory, table, index);
    final Layouts layouts;

    KnownHeap(Layouts layouts) {
        this.layouts = layouts;
    }

    /** Whether the walk that has finished tracing is the last to miss the object. */
    static boolean isDoomed(ObjectTable table, int id) {
        return !table.isReached(id) && table.age(id) >= MISSES_TO_FORGET;
    }

    int add(long key) {
        int id = table.add(key);
        index.add(key, id);
        layouts.count(ObjectTable.shapeOf(key), 1);
        return id;
    }

    void forget(int id) {
        layouts.count(ObjectTable.shapeOf(table.key(id)), -1);
        table.free(id);
    }

    void clear() {
        index.clear();
        table.clear();
        weakEdges.clear();
        layouts.clearCounts();
    }
}
