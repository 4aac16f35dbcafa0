package io.shadowheap.agent.walk;

import static io.shadowheap.agent.walk.Memory.UNSAFE;

/**
 * Finds the ids that have a key, by linear probing over four-byte entries: an id, and in its spare bits part of the key's
 * hash. Entries of freed ids stay until the next rebuild, which reads the table and so needs no second index.
 */
final class KeyIndex {
    private static final int MIN_CAPACITY = 1 << 17;
    private static final double MAX_LOAD = 0.8;
    private static final double GROWING_LOAD = 0.42;

    // Four bytes at this load, and the record's sixteen, stay under 24 an object.
    private static final double MIN_RESTING_LOAD = 0.55;
    private static final double RESTING_LOAD = 0.6;

    private static final int IDS_PER_STEP = 2048;
    private static final int CLEARED_PER_STEP = 1 << 15;

    private final Memory memory;
    private final ObjectTable table;
    private long address;
    private int capacity;
    private int idMask;
    private int used;
    private int clearedEntries;

    /** The next id that a rebuild enters, or 0 when there is no rebuild. */
    private int rebuildId;

    KeyIndex(Memory memory, ObjectTable table) {
        this.memory = memory;
        this.table = table;
    }

    /** Does a step of any rebuild that is needed. Returns true if the index can be used. */
    boolean prepare() {
        if (rebuildId == 0 && used >= capacity * MAX_LOAD) {
            startRebuild(table.count() > capacity * 0.75 ? GROWING_LOAD : RESTING_LOAD);
        }
        if (rebuildId != 0) {
            rebuildStep();
        }
        return rebuildId == 0;
    }

    /** Gives back the room that growth left spare. */
    void trim() {
        if (capacity > MIN_CAPACITY && table.count() < capacity * MIN_RESTING_LOAD) {
            startRebuild(RESTING_LOAD);
        }
    }

    /** Fills the array with as many of the key's ids as fit, and returns their number. */
    int find(long key, int[] ids) {
        long hash = hash(key);
        int tag = (int) hash & ~idMask;
        int count = 0;
        for (int slot = home(hash), entry; (entry = entry(slot)) != 0; slot = next(slot)) {
            if ((entry & ~idMask) == tag && table.key(entry & idMask) == key && count < ids.length) {
                ids[count++] = entry & idMask;
            }
        }
        return count;
    }

    void add(long key, int id) {
        insert(key, id);
        // Only a class with tens of thousands of fields gets this far between two steps.
        while (used >= capacity - 1 || rebuildId != 0) {
            prepare();
        }
    }

    void clear() {
        if (capacity > 0) {
            memory.free(address, (long) capacity * Integer.BYTES);
        }
        capacity = 0;
        used = 0;
        rebuildId = 0;
    }

    private void startRebuild(double load) {
        clear();
        int wanted = (int) Math.max(MIN_CAPACITY, table.count() / load);
        address = memory.allocate((long) wanted * Integer.BYTES);
        capacity = wanted;
        idMask = -1 >>> Integer.numberOfLeadingZeros(table.limit() + capacity);
        clearedEntries = 0;
        rebuildId = 1;
    }

    private void rebuildStep() {
        if (clearedEntries < capacity) {
            long entries = Math.min(CLEARED_PER_STEP, capacity - clearedEntries);
            UNSAFE.setMemory(address + (long) clearedEntries * Integer.BYTES, entries * Integer.BYTES, (byte) 0);
            clearedEntries += (int) entries;
            return;
        }
        int end = Math.min(rebuildId + IDS_PER_STEP, table.limit());
        for (int id = rebuildId; id < end; id++) {
            long key = table.key(id);
            if (key != 0) {
                insert(key, id);
            }
        }
        rebuildId = end < table.limit() ? end : 0;
    }

    private void insert(long key, int id) {
        long hash = hash(key);
        int slot = home(hash);
        while (entry(slot) != 0) {
            slot = next(slot);
        }
        UNSAFE.putInt(address + (long) slot * Integer.BYTES, (int) hash & ~idMask | id);
        used++;
    }

    private int entry(int slot) {
        return UNSAFE.getInt(address + (long) slot * Integer.BYTES);
    }

    private int next(int slot) {
        return slot + 1 == capacity ? 0 : slot + 1;
    }

    private int home(long hash) {
        return (int) ((hash >>> Integer.SIZE) * capacity >>> Integer.SIZE);
    }

    private static long hash(long key) {
        return (key ^ key >>> ObjectTable.SHAPE_BITS) * 0x9E3779B97F4A7C15L;
    }
}
