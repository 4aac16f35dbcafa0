package io.shadowheap.engine.analysis;

import io.shadowheap.engine.analysis.graph.HeapGraph;
import io.shadowheap.engine.analysis.graph.NodeSet;
import io.shadowheap.engine.analysis.paths.PathSearch;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.report.HeapObject.Reference;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The references from and to some chosen objects, found in one pass over the heap. */
final class References {
    /** Of each direction, so many are listed that lead to chosen objects, and so many that do not. */
    private static final int MAX_LISTED = 20;

    private static final int MAX_LISTED_OTHERS = 10;

    private final HeapGraph graph;
    private final PathSearch paths;
    private final Int2LongMap retainedByNode;
    private final int nodeLimit;
    private final NodeSet chosen;
    private final Int2ObjectOpenHashMap<Both> byNode = new Int2ObjectOpenHashMap<>();

    static final class Both {
        final List<Reference> incoming = new ArrayList<>();
        final List<Reference> outgoing = new ArrayList<>();
        long incomingCount;
        long outgoingCount;

        @Nullable
        String fieldOf(@Nullable String holderId) {
            return incoming.stream()
                    .filter(reference -> reference.id().equals(holderId))
                    .map(Reference::field)
                    .findFirst()
                    .orElse(null);
        }
    }

    References(HeapGraph graph, PathSearch paths, Int2LongMap retainedByNode) {
        this.graph = graph;
        this.paths = paths;
        this.retainedByNode = retainedByNode;
        this.nodeLimit = graph.heap().nodeLimit();
        this.chosen = new NodeSet(nodeLimit);
        for (int node : retainedByNode.keySet()) {
            chosen.add(node);
            byNode.put(node, new Both());
        }
        byNode.forEach(this::listOutgoing);
        graph.heap().regions().forEach(this::scan);
    }

    Both of(int node) {
        return byNode.get(node);
    }

    /** Few slots lead to a chosen object, so all are tested in one plain loop, and only then is the holder looked for. */
    private void scan(Region region) {
        int[] slots = region.slots();
        int end = region.firstSlot(region.count());
        int ordinal = 0;
        for (int slot = nextToChosen(slots, 0, end); slot < end; slot = nextToChosen(slots, slot + 1, end)) {
            while (region.firstSlot(ordinal + 1) <= slot) {
                ordinal++;
            }
            int holder = region.firstNode() + ordinal;
            if (paths.pathIdOf(holder) != 0) {
                Both held = of(slots[slot]);
                held.incomingCount++;
                list(held.incoming, holder, slot - region.firstSlot(ordinal), holder);
            }
        }
    }

    private int nextToChosen(int[] slots, int from, int end) {
        int slot = from;
        // The slots of dead objects may name nodes that are gone.
        while (slot < end && (slots[slot] >= nodeLimit || !chosen.contains(slots[slot]))) {
            slot++;
        }
        return slot;
    }

    private void listOutgoing(int node, Both holder) {
        Region region = graph.heap().regionOf(node);
        int[] slots = region.slots();
        int first = region.firstSlot(node - region.firstNode());
        for (int slot = first, end = region.firstSlot(node - region.firstNode() + 1); slot < end; slot++) {
            if (slots[slot] != 0) {
                holder.outgoingCount++;
                list(holder.outgoing, node, slot - first, slots[slot]);
            }
        }
    }

    private void list(List<Reference> listed, int holder, int slot, int other) {
        boolean isChosen = chosen.contains(other);
        if (listed.size() >= MAX_LISTED_OTHERS + (isChosen ? MAX_LISTED : 0)) {
            return;
        }
        long header = graph.heap().header(holder);
        listed.add(new Reference(
                Header.isArray(header)
                        ? "[" + slot + "]"
                        : graph.heap().classes().slotName(Header.classId(header), slot),
                graph.name(other),
                graph.type(other).name(),
                slot > 0 || !Header.isActiveReference(header),
                isChosen ? Long.valueOf(retainedByNode.get(other)) : null));
    }
}
