package io.shadowheap.agent.walk;

import static io.shadowheap.agent.walk.Memory.UNSAFE;

import io.shadowheap.agent.jvm.HostJvm;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** Recognises objects during one walk, though the table holds no reference to compare them with. */
final class Identities {
    /*
     * An object's key is its identity hash and its shape. Ids follow the order of the walk that found them, and the next
     * walk takes much the same way, so the id after the last one is tried first. That turns a random probe for each
     * object into a sequential read.
     *
     * Twins, two objects with one key, are common: about 23,000 pairs among ten million of one class. Taking one for the
     * other in different walks costs only a resend of their slots. Within a walk it would cut off all that the second
     * holds. So a key that is met again is the same object if the stack holds it or it has the same address; a twin if no
     * collection can have moved it; and otherwise judged by its fingerprint.
     */

    /** With fewer objects of a shape, a changed fingerprint is far more likely a mutation than a twin. */
    private static final int TWINS_LIKELY_FROM = 4000;

    private final int[] candidates = new int[8];
    private final int[] peeked = new int[candidates.length];
    private final KnownHeap heap;
    private final ObjectTable table;
    private final WalkStack stack;
    private final HostJvm jvm;
    private final long collectionsAtStart;
    private int epoch;
    private int lastId;

    Identities(KnownHeap heap, WalkStack stack, HostJvm jvm) {
        this.heap = heap;
        this.table = heap.table;
        this.stack = stack;
        this.jvm = jvm;
        collectionsAtStart = jvm.collections();
        refreshEpoch();
    }

    static int lengthOf(Object object, Layout layout) {
        return layout.isArray() ? Array.getLength(object) : 0;
    }

    static long keyOf(Object object, Layout layout, int length) {
        return ObjectTable.key(System.identityHashCode(object), layout.shape(length));
    }

    static boolean isLong(Layout layout, int length) {
        return length > Layout.SLICE && layout.form == Layout.Form.OBJECT_ARRAY;
    }

    /** One changed slot always changes the result. */
    static int fold(int fingerprint, int targetId) {
        return fingerprint * 0x9E3779B1 + targetId;
    }

    /** It may lag, which only weakens what an address proves. It must be read before the addresses that it stamps. */
    int epoch() {
        return epoch;
    }

    void refreshEpoch() {
        epoch = jvm.movesConcurrently()
                ? ObjectTable.UNKNOWN_EPOCH
                : (int) Math.min(jvm.collections() - collectionsAtStart, ObjectTable.UNKNOWN_EPOCH);
    }

    /** Returns 0 for an object that the table does not have. */
    int idOf(Object object, Layout layout, int length, long key, int address) {
        if (table.isUnseen(lastId + 1, key) && !isLong(layout, length)) {
            return ++lastId;
        }
        return lookUp(object, layout, length, key, address);
    }

    /** Returns 0 for a slice that the table does not have. */
    int idOfSlice(long key, int arrayId) {
        for (int i = heap.index.find(key, candidates) - 1; i >= 0; i--) {
            if (table.place(candidates[i]) == arrayId) {
                lastId = candidates[i];
                return lastId;
            }
        }
        return 0;
    }

    /** The object's id if this walk has reached it, or else 0. It changes nothing, and among twins it may guess. */
    int peek(@Nullable Object object, int address) {
        Layout layout = object == null ? Layout.OURS : layoutOf(object);
        if (object == null || layout == Layout.OURS) {
            return 0;
        }
        int found = 0;
        for (int i = heap.index.find(keyOf(object, layout, lengthOf(object, layout)), peeked) - 1; i >= 0; i--) {
            if (table.isReached(peeked[i]) && (found == 0 || table.place(peeked[i]) == address)) {
                found = peeked[i];
            }
        }
        return found;
    }

    /** Without making the walk visit the object's class. */
    Layout layoutOf(Object object) {
        return object instanceof Class<?> type
                ? heap.layouts.ofMirror(type)
                : heap.layouts.ofInstance(object.getClass());
    }

    private int lookUp(Object object, Layout layout, int length, long key, int address) {
        int count = heap.index.find(key, candidates);
        int unseen = 0;
        int doubtful = 0;
        for (int i = 0; i < count; i++) {
            int id = candidates[i];
            int state = table.state(id);
            if (isLong(layout, length) && table.fingerprint(id) != length) {
                continue;
            }
            if (state == ObjectTable.QUEUED) {
                if (stack.object(table.place(id)) == object) {
                    return id;
                }
            } else if (state == ObjectTable.UNSEEN) {
                unseen = unseen == 0 || table.place(id) == address ? id : unseen;
            } else if (table.place(id) == address) {
                return id;
            } else if (mayHaveMoved(id)) {
                if (!hasTellingSlots(id, layout, length, key)) {
                    doubtful = id;
                } else if (fingerprintOf(object, layout) == table.fingerprint(id)) {
                    return moved(id, address);
                }
            }
        }
        if (unseen != 0) {
            lastId = unseen;
            return unseen;
        }
        if (doubtful != 0) {
            return moved(doubtful, address);
        }
        // No hash is this bad, unless the JVM was told to give all objects the same.
        if (count == candidates.length && System.identityHashCode(new Object()) == System.identityHashCode(object)) {
            throw new Walker.OutOfRoom("this JVM's identity hashes are not distinct.");
        }
        return 0;
    }

    private boolean mayHaveMoved(int id) {
        int then = table.epoch(id);
        return then == ObjectTable.UNKNOWN_EPOCH || then != epoch || jvm.collections() - collectionsAtStart != then;
    }

    private boolean hasTellingSlots(int id, Layout layout, int length, long key) {
        return table.state(id) == ObjectTable.DONE
                && layout.form != Layout.Form.REFERENCE
                && layout.slotCount(length) > 0
                && !isLong(layout, length)
                && heap.layouts.count(ObjectTable.shapeOf(key)) >= TWINS_LIKELY_FROM;
    }

    private int moved(int id, int address) {
        table.met(id, table.state(id), address, ObjectTable.UNKNOWN_EPOCH);
        return id;
    }

    private int fingerprintOf(Object object, Layout layout) {
        int fingerprint = 0;
        if (object instanceof Object[] array) {
            for (int i = 0; i < array.length; i++) {
                fingerprint = fold(fingerprint, peek(array[i], Addresses.ofElement(array, i)));
            }
        }
        for (int offset : layout.offsets) {
            fingerprint =
                    fold(fingerprint, peek(UNSAFE.getReference(object, offset), Addresses.ofField(object, offset)));
        }
        return fingerprint;
    }
}
