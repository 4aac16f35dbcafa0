package io.shadowheap.engine.references;

import io.shadowheap.events.ClassDefined.Kind;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A seeded graph of nodes, some with finalizers, and soft, weak and phantom references. Objects count from 1. */
final class ReferenceGraph {
    static final int OBJECTS = 4000;
    static final List<Integer> ROOTS = IntStream.rangeClosed(1, 250).boxed().toList();

    final Kind[] kinds = new Kind[OBJECTS + 1];
    final boolean[] finalizable = new boolean[OBJECTS + 1];

    /** A node's two fields, or a reference's referent, which is always a node. 0 is null. */
    final int[][] slots = new int[OBJECTS + 1][];

    ReferenceGraph() {
        var random = new Random(11);
        List<Kind> references = List.of(Kind.SOFT_REFERENCE, Kind.WEAK_REFERENCE, Kind.PHANTOM_REFERENCE);
        for (int id = 1; id <= OBJECTS; id++) {
            kinds[id] = id % 2 == 1 ? Kind.INSTANCE : references.get(random.nextInt(3));
            finalizable[id] = kinds[id] == Kind.INSTANCE && random.nextInt(12) == 0;
            slots[id] = kinds[id] == Kind.INSTANCE
                    ? new int[] {1 + random.nextInt(OBJECTS), random.nextInt(3) == 0 ? 0 : 1 + random.nextInt(OBJECTS)}
                    : new int[] {1 + 2 * random.nextInt(OBJECTS / 2)};
        }
    }

    /** All that a program can see from some objects: it cannot look behind a phantom reference. */
    String describe(Collection<Integer> from, IntFunction<int[]> slotsNow) {
        var seen = new TreeMap<Integer, String>();
        var queue = new ArrayDeque<>(from);
        while (!queue.isEmpty()) {
            int id = queue.pop();
            if (id != 0 && !seen.containsKey(id)) {
                int[] now = slotsNow.apply(id);
                seen.put(id, id + " " + kinds[id] + (kinds[id].isReference() && now[0] == 0 ? " cleared" : ""));
                if (kinds[id] != Kind.PHANTOM_REFERENCE) {
                    IntStream.of(now).forEach(queue::add);
                }
            }
        }
        return seen.values().stream().collect(Collectors.joining("\n", "", "\n"));
    }
}
