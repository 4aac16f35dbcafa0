package io.shadowheap.formats.hprof;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Packs an instance's fields as HotSpot does, as far as its size goes: wide ones first, narrow ones into the holes. */
final class FieldPacking {
    /** What {@code @Contended} puts on each side of a group of fields. */
    private static final int PADDING_BYTES = 128;

    private record Hole(long start, long end) {}

    private final ObjectLayout.Settings settings;
    private final List<Hole> holes = new ArrayList<>();
    private long fieldsEnd;
    private long next;
    private boolean padded;
    private boolean paddedAfter;

    FieldPacking(ObjectLayout.Settings settings) {
        this.settings = settings;
        fieldsEnd = next = settings.headerBytes();
    }

    static long roundUp(long bytes, int unit) {
        return (bytes + unit - 1) & -unit;
    }

    FieldPacking forSubclass() {
        var packing = new FieldPacking(settings);
        packing.fieldsEnd = fieldsEnd;
        if (!settings.fillsInheritedHoles()) {
            packing.next = roundUp(bytes(), settings.referenceBytes());
        } else if (padded) {
            // Padding is inherited: each subclass starts anew behind it, and fills no holes.
            packing.padded = true;
            packing.next = fieldsEnd + PADDING_BYTES;
        } else {
            packing.holes.addAll(holes);
            packing.next = next;
        }
        return packing;
    }

    /** The fields added next lie apart from all before. */
    void startPaddedGroup() {
        padded = paddedAfter = true;
        next += PADDING_BYTES;
    }

    void add(List<ValueType> fields) {
        // References count as narrowest here, since they are placed last.
        fields.stream()
                .sorted(Comparator.comparingInt(type -> -type.bytes(0)))
                .forEach(type -> add(type.bytes(settings.referenceBytes())));
    }

    private void add(int bytes) {
        Hole best = null;
        for (Hole hole : padded ? List.<Hole>of() : holes) {
            if (roundUp(hole.start, bytes) + bytes <= hole.end
                    && (best == null || hole.end - hole.start < best.end - best.start)) {
                best = hole;
            }
        }
        long from = best == null ? next : best.start;
        long start = roundUp(from, bytes);
        holes.remove(best);
        addHole(from, start);
        if (best == null) {
            fieldsEnd = next = start + bytes;
        } else {
            addHole(start + bytes, best.end);
        }
    }

    private void addHole(long start, long end) {
        if (start < end) {
            holes.add(new Hole(start, end));
        }
    }

    /** Before alignment. */
    long bytes() {
        return next + (paddedAfter ? PADDING_BYTES : 0);
    }
}
