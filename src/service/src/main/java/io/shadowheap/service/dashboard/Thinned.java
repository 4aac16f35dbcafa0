package io.shadowheap.service.dashboard;

import java.util.ArrayList;
import java.util.List;

/** A bounded choice among items that keep coming: evenly spread, from the first to the latest. */
final class Thinned<T> {
    private final int limit;
    private final List<T> items = new ArrayList<>();
    private long seen;
    private long stride = 1;

    /** @param limit an even number */
    Thinned(int limit) {
        this.limit = limit;
    }

    void add(T item) {
        if (seen > 0 && (seen - 1) % stride != 0) {
            // That one was kept only for being the latest.
            items.remove(items.size() - 1);
        } else if (items.size() >= limit) {
            for (int index = items.size() - 1; index > 0; index -= 2) {
                items.remove(index);
            }
            stride *= 2;
        }
        items.add(item);
        seen++;
    }

    List<T> items() {
        return items;
    }
}
