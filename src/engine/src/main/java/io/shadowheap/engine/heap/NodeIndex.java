package io.shadowheap.engine.heap;

import io.shadowheap.engine.checkpoint.Archive;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds an object's node by its id: in a paged array while ids are dense, and in a hash table where they are not. */
public final class NodeIndex {
    private static final int PAGE_SHIFT = 12;
    private static final int PAGE_MASK = (1 << PAGE_SHIFT) - 1;
    private static final int ALWAYS_DENSE = 1 << 20;

    private int[] @Nullable [] pages = new int[0][];
    private final Long2IntOpenHashMap sparse = new Long2IntOpenHashMap();
    private long size;

    /** The node, or 0. */
    public int get(long id) {
        int[] page = pageOf(id);
        int node = page == null ? 0 : page[(int) id & PAGE_MASK];
        return node != 0 || sparse.isEmpty() ? node : sparse.get(id);
    }

    /** Binds a positive id, and returns the node that it named before, or 0. */
    public int put(long id, int node) {
        int[] page = pageOf(id);
        if (page == null && id < ALWAYS_DENSE + 2 * size) {
            page = addPage((int) (id >>> PAGE_SHIFT));
        }
        int previous;
        if (page == null) {
            previous = sparse.put(id, node);
        } else {
            previous = page[(int) id & PAGE_MASK];
            page[(int) id & PAGE_MASK] = node;
            if (previous == 0 && !sparse.isEmpty()) {
                previous = sparse.remove(id);
            }
        }
        size += previous == 0 ? 1 : 0;
        return previous;
    }

    /** Follows an object that moved, unless its id has gone to another since. */
    public void move(long id, int from, int to) {
        int[] page = pageOf(id);
        if (page != null && page[(int) id & PAGE_MASK] == from) {
            page[(int) id & PAGE_MASK] = to;
        } else {
            sparse.replace(id, from, to);
        }
    }

    /** Unbinds an id, unless it has gone to another object since; says whether it did. */
    public boolean remove(long id, int node) {
        int[] page = pageOf(id);
        if (page != null && page[(int) id & PAGE_MASK] == node) {
            page[(int) id & PAGE_MASK] = 0;
        } else if (sparse.isEmpty() || !sparse.remove(id, node)) {
            return false;
        }
        size--;
        return true;
    }

    void transfer(Archive archive) {
        size = archive.value(size);
        archive.map(sparse);
        pages = Arrays.copyOf(pages, archive.value(pages.length));
        for (int number = 0; number < pages.length; number++) {
            int[] page = archive.ints(Objects.requireNonNullElse(pages[number], new int[0]));
            pages[number] = page.length == 0 ? null : page;
        }
    }

    public void clear() {
        pages = new int[0][];
        sparse.clear();
        sparse.trim();
        size = 0;
    }

    private int @Nullable [] pageOf(long id) {
        long page = id >>> PAGE_SHIFT;
        return page < pages.length ? pages[(int) page] : null;
    }

    private int[] addPage(int number) {
        if (number >= pages.length) {
            pages = Arrays.copyOf(pages, 2 * number + 1);
        }
        int[] page = new int[1 << PAGE_SHIFT];
        pages[number] = page;
        return page;
    }
}
