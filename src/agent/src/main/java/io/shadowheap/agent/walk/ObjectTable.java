package io.shadowheap.agent.walk;

import static io.shadowheap.agent.walk.Memory.UNSAFE;

/** What the walker remembers of each object, by id. It holds no object, so it keeps none alive. */
final class ObjectTable {
    /*
     *  63             33 32      12 11      5 4    2 1     0      63         32 31            0
     * | identity hash   |  shape   |  epoch  | age  | state |    |    place    |  fingerprint  |
     *  \________ key ____________/
     *
     * shape        the class, and for an array its length; see Layout
     * place        the low bits of the object's address when last met; while it is QUEUED, its position on the stack
     * epoch        how many collections this walk had seen by then
     * age          walks since it was last scanned
     * fingerprint  of the ids in its slots as last sent; for a long array, whose slices have records, its length
     *
     * A free record is all zero.
     */
    static final int UNSEEN = 0;
    static final int QUEUED = 1;

    /** Met when the stack was full. */
    static final int DROPPED = 2;

    static final int DONE = 3;

    /** The object may have moved at any time. */
    static final int UNKNOWN_EPOCH = 127;

    static final int SHAPE_BITS = 21;

    private static final int KEY_SHIFT = 12;
    private static final int EPOCH_SHIFT = 5;
    private static final int AGE_SHIFT = 2;
    private static final long STATE_MASK = 3;
    private static final long AGE_MASK = 7 << AGE_SHIFT;
    private static final int FINGERPRINT_AT = 8;
    private static final int PLACE_AT = 12;
    private static final int MAX_RECORDS = 1 << 29;

    private final Pairs records;
    private int freeCount;
    private int freeCursor = 1;

    ObjectTable(Memory memory) {
        records = new Pairs(memory);
    }

    static long key(int identityHash, int shape) {
        return (long) (identityHash & Integer.MAX_VALUE) << SHAPE_BITS | shape;
    }

    static int shapeOf(long key) {
        return (int) key & ((1 << SHAPE_BITS) - 1);
    }

    /** One more than the highest id. */
    int limit() {
        return records.size();
    }

    int count() {
        return Math.max(0, records.size() - 1 - freeCount);
    }

    /** Takes the lowest free id, so that objects found together lie together. */
    int add(long key) {
        long word = key << KEY_SHIFT | 1 << AGE_SHIFT;
        if (freeCount > 0) {
            while (records.first(freeCursor) != 0) {
                freeCursor++;
            }
            freeCount--;
            records.set(freeCursor, word, 0);
            return freeCursor;
        }
        if (records.size() == MAX_RECORDS) {
            throw new Memory.Exhausted();
        }
        if (records.size() == 0) {
            records.add(0, 0);
        }
        return records.add(word, 0);
    }

    void free(int id) {
        records.set(id, 0, 0);
        freeCount++;
        freeCursor = Math.min(freeCursor, id);
    }

    void clear() {
        records.truncate(0);
        freeCount = 0;
        freeCursor = 1;
    }

    /** Zero for a free id. */
    long key(int id) {
        return records.first(id) >>> KEY_SHIFT;
    }

    boolean isUnseen(int id, long key) {
        if (id >= records.size()) {
            return false;
        }
        long word = records.first(id);
        return word >>> KEY_SHIFT == key && (word & STATE_MASK) == UNSEEN;
    }

    int state(int id) {
        return (int) (records.first(id) & STATE_MASK);
    }

    int age(int id) {
        return (int) (records.first(id) & AGE_MASK) >>> AGE_SHIFT;
    }

    int epoch(int id) {
        return (int) records.first(id) >>> EPOCH_SHIFT & UNKNOWN_EPOCH;
    }

    /** Whether this walk has met the object, in any of its passes. */
    boolean isReached(int id) {
        return state(id) != UNSEEN || age(id) == 0;
    }

    int place(int id) {
        return UNSAFE.getInt(records.address(id) + PLACE_AT);
    }

    int fingerprint(int id) {
        return UNSAFE.getInt(records.address(id) + FINGERPRINT_AT);
    }

    /** Returns the fingerprint before. */
    int swapFingerprint(int id, int fingerprint) {
        long address = records.address(id) + FINGERPRINT_AT;
        int before = UNSAFE.getInt(address);
        UNSAFE.putInt(address, fingerprint);
        return before;
    }

    /** Leaves the age alone. */
    void met(int id, int state, int place, int epoch) {
        long address = records.address(id);
        long kept = UNSAFE.getLong(address) & (-1L << KEY_SHIFT | AGE_MASK);
        UNSAFE.putLong(address, kept | (long) epoch << EPOCH_SHIFT | state);
        UNSAFE.putInt(address + PLACE_AT, place);
    }

    /** Returns whether it is this walk's first scan of the object. */
    boolean scanned(int id, int place, int epoch) {
        long address = records.address(id);
        long word = UNSAFE.getLong(address);
        UNSAFE.putLong(address, word & -1L << KEY_SHIFT | (long) epoch << EPOCH_SHIFT | DONE);
        UNSAFE.putInt(address + PLACE_AT, place);
        return (word & AGE_MASK) != 0;
    }

    /** Makes the object ready to be met again. */
    void reset(int id, int age) {
        long address = records.address(id);
        UNSAFE.putLong(address, UNSAFE.getLong(address) & -1L << KEY_SHIFT | (long) age << AGE_SHIFT);
    }
}
