package io.shadowheap.engine.intake;

import io.shadowheap.engine.checkpoint.Archive;
import java.util.ArrayDeque;
import java.util.Objects;

/** Numbers, written once and then read once in the same order. Pages go as soon as they are read. */
final class IntLog {
    private static final int PAGE_INTS = 1 << 14;
    private static final int[] NO_PAGE = {};

    private final ArrayDeque<int[]> pages = new ArrayDeque<>();
    private int[] writing = NO_PAGE;
    private int written;
    private int[] reading = NO_PAGE;
    private int read;

    void add(int value) {
        if (written == writing.length) {
            writing = new int[PAGE_INTS];
            written = 0;
            pages.add(writing);
        }
        writing[written++] = value;
    }

    void addLong(long value) {
        add((int) (value >>> 32));
        add((int) value);
    }

    long bytes() {
        return (long) pages.size() * PAGE_INTS * Integer.BYTES;
    }

    boolean hasNext() {
        return !pages.isEmpty() || read < written;
    }

    int next() {
        if (read == reading.length) {
            reading = pages.remove();
            read = 0;
        }
        return reading[read++];
    }

    long nextLong() {
        return (long) next() << 32 | Integer.toUnsignedLong(next());
    }

    /** Only before anything is read. */
    void transfer(Archive archive) {
        archive.each(pages, page -> archive.ints(Objects.requireNonNullElse(page, NO_PAGE)));
        writing = pages.isEmpty() ? NO_PAGE : pages.getLast();
        written = archive.value(written);
    }
}
