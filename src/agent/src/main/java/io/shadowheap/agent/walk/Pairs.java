package io.shadowheap.agent.walk;

import static io.shadowheap.agent.walk.Memory.UNSAFE;

import java.util.Arrays;

/** A list of 16-byte records outside the heap, in pages, so that growing copies nothing. */
final class Pairs {
    private static final int PAGE_SHIFT = 14;
    private static final int PAGE_RECORDS = 1 << PAGE_SHIFT;
    private static final long RECORD_BYTES = 16;
    private static final long PAGE_BYTES = PAGE_RECORDS * RECORD_BYTES;

    private final Memory memory;
    private long[] pages = new long[0];
    private int size;

    Pairs(Memory memory) {
        this.memory = memory;
    }

    int size() {
        return size;
    }

    long address(int index) {
        return pages[index >>> PAGE_SHIFT] + (index & (PAGE_RECORDS - 1)) * RECORD_BYTES;
    }

    long first(int index) {
        return UNSAFE.getLong(address(index));
    }

    long second(int index) {
        return UNSAFE.getLong(address(index) + Long.BYTES);
    }

    void set(int index, long first, long second) {
        long address = address(index);
        UNSAFE.putLong(address, first);
        UNSAFE.putLong(address + Long.BYTES, second);
    }

    int add(long first, long second) {
        if (size >>> PAGE_SHIFT == pages.length) {
            long[] more = Arrays.copyOf(pages, pages.length + 1);
            more[pages.length] = memory.allocate(PAGE_BYTES);
            pages = more;
        }
        set(size, first, second);
        return size++;
    }

    /** Gives back the pages that are no longer needed. */
    void truncate(int newSize) {
        long[] before = pages;
        pages = Arrays.copyOf(before, (newSize + PAGE_RECORDS - 1) >>> PAGE_SHIFT);
        size = newSize;
        for (int page = pages.length; page < before.length; page++) {
            memory.free(before[page], PAGE_BYTES);
        }
    }
}
