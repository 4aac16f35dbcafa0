package io.shadowheap.agent.walk;

import org.jspecify.annotations.Nullable;

/** The objects that wait to be scanned: a ring that is bounded, and can be taken from at both ends. */
final class WalkStack {
    private final int maxSize;
    private @Nullable Object[] objects = new Object[256];
    private long[] notes = new long[objects.length];

    // Positions count without wrapping at the ring's end, so they stay true when it grows.
    private int bottom;
    private int top;

    /** @param maxSize a power of two */
    WalkStack(int maxSize) {
        this.maxSize = maxSize;
    }

    int size() {
        return top - bottom;
    }

    int maxSize() {
        return maxSize;
    }

    /** Returns the position. There must be room. */
    int push(Object object, long note) {
        if (size() == objects.length) {
            grow();
        }
        int index = top & (objects.length - 1);
        objects[index] = object;
        notes[index] = note;
        return top++;
    }

    /** Returns the position of the entry taken, which stays readable until it is released. */
    int take(boolean oldest) {
        return oldest ? bottom++ : --top;
    }

    @Nullable
    Object object(int position) {
        return objects[position & (objects.length - 1)];
    }

    long note(int position) {
        return notes[position & (objects.length - 1)];
    }

    int address(int position) {
        return Addresses.ofElement(objects, position & (objects.length - 1));
    }

    void release(int position) {
        objects[position & (objects.length - 1)] = null;
    }

    private void grow() {
        @Nullable Object[] moreObjects = new Object[objects.length * 2];
        long[] moreNotes = new long[moreObjects.length];
        for (int position = bottom; position != top; position++) {
            moreObjects[position & (moreObjects.length - 1)] = object(position);
            moreNotes[position & (moreObjects.length - 1)] = note(position);
        }
        objects = moreObjects;
        notes = moreNotes;
    }
}
