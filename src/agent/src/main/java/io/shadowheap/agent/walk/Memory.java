package io.shadowheap.agent.walk;

import jdk.internal.misc.Unsafe;

/** Counts the walker's memory outside the heap, and holds it to a cap. */
final class Memory {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** The cap is reached. */
    static final class Exhausted extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private long usedBytes;
    private long capBytes = Long.MAX_VALUE;

    long usedBytes() {
        return usedBytes;
    }

    void cap(long bytes) {
        capBytes = bytes;
    }

    /** The content is undefined. */
    long allocate(long bytes) {
        if (usedBytes + bytes > capBytes) {
            throw new Exhausted();
        }
        long address = UNSAFE.allocateMemory(bytes);
        usedBytes += bytes;
        return address;
    }

    void free(long address, long bytes) {
        UNSAFE.freeMemory(address);
        usedBytes -= bytes;
    }
}
