package io.shadowheap.engine.cycle;

import io.shadowheap.engine.cards.Cards;
import io.shadowheap.engine.cards.ObjectStarts;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.RegionType;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.mark.Tracer;
import io.shadowheap.events.RootKind;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the collector's invariants after each phase, by the plainest means. A failure is an {@link AssertionError}. */
public final class Verifier implements CycleObserver {
    private final CollectedHeap heap;
    private final ShadowHeap objects;
    private @Nullable Tracer marking;

    public Verifier(CollectedHeap heap) {
        this.heap = heap;
        this.objects = heap.objects();
    }

    @Override
    public void beforeEvacuation(List<Region> collected) {
        verifyHeap();
    }

    @Override
    public void afterEvacuation() {
        verifyHeap();
        Tracer tracer = marking;
        if (tracer != null) {
            tracer.forEachHeldNode(node -> {
                Region region = objects.regionOf(node);
                if (region.type().isYoung()
                        || !objects.holds(region)
                        || !tracer.scope().contains(node)) {
                    fail("the marking holds a node of an evacuated region", node, 0);
                }
            });
        }
    }

    @Override
    public void markingStarted(Tracer tracer, List<Region> rootRegions) {
        marking = tracer;
        verifyHeap();
    }

    @Override
    public void afterRemark(Tracer tracer, Census census, boolean traced) {
        if (traced) {
            verifyReachableAreLive(tracer);
        }
        census.regions().forEach(region -> verifyCount(region, census.of(region), tracer));
    }

    @Override
    public void afterCleanup() {
        verifyHeap();
    }

    @Override
    public void afterMarking() {
        verifyHeap();
        int limit = heap.lastMarking().spare().nodeLimit();
        if (heap.lastMarking().spare().nextMarked(0, limit) < limit) {
            throw new AssertionError("the spare bitmap is not clear");
        }
    }

    private void verifyReachableAreLive(Tracer tracer) {
        var holderByNode = new Int2IntOpenHashMap();
        var stack = new IntArrayList();
        for (RootKind kind : RootKind.values()) {
            for (int root = 0; kind.isStrong() && root < heap.roots().count(kind); root++) {
                visit(heap.roots().node(kind, root), 0, holderByNode, stack);
            }
        }
        while (!stack.isEmpty()) {
            int node = stack.popInt();
            if (!tracer.isLive(node)) {
                fail("a reachable object is neither marked nor above TAMS", node, holderByNode.get(node));
            }
            Region region = objects.regionOf(node);
            int ordinal = node - region.firstNode();
            for (int slot = 0; slot < region.slotCount(ordinal); slot++) {
                int target = region.slots()[region.firstSlot(ordinal) + slot];
                boolean leftToTheJvm = slot == 0
                        && target != 0
                        && Header.isActiveReference(region.header(ordinal))
                        && Header.isKept(objects.header(target));
                if (!leftToTheJvm) {
                    visit(target, node, holderByNode, stack);
                }
            }
        }
    }

    private static void visit(int node, int holder, Int2IntOpenHashMap holderByNode, IntArrayList stack) {
        if (node != 0 && !holderByNode.containsKey(node)) {
            holderByNode.put(node, holder);
            stack.add(node);
        }
    }

    private static void verifyCount(Region region, Census.Count count, Tracer tracer) {
        long liveObjects = 0;
        long liveBytes = 0;
        for (int ordinal = 0; ordinal < region.count(); ordinal++) {
            if (tracer.isLive(region.firstNode() + ordinal)) {
                liveObjects++;
                liveBytes += region.bytes(ordinal);
            }
        }
        if (liveObjects != count.liveObjects() || liveBytes != count.liveBytes()) {
            throw new AssertionError(region + " has " + liveObjects + " live objects of " + liveBytes
                    + " bytes, but was counted as " + count);
        }
    }

    private void verifyHeap() {
        for (RootKind kind : RootKind.values()) {
            for (int root = 0; root < heap.roots().count(kind); root++) {
                verifyExists(heap.roots().node(kind, root), 0);
            }
        }
        for (Region region : objects.regions()) {
            if (region.type() == RegionType.OLD) {
                verifyStarts(region);
            }
            for (int ordinal = 0; ordinal < region.count(); ordinal++) {
                if (!Header.isFiller(region.header(ordinal))
                        && !heap.lastMarking().isDead(region, ordinal)) {
                    verifySlots(region, ordinal);
                }
            }
        }
    }

    private void verifySlots(Region region, int ordinal) {
        int holder = region.firstNode() + ordinal;
        for (int slot = 0; slot < region.slotCount(ordinal); slot++) {
            int target = region.slots()[region.firstSlot(ordinal) + slot];
            if (target == 0) {
                continue;
            }
            verifyExists(target, holder);
            Region to = objects.regionOf(target);
            if (!region.type().isYoung()
                    && to != region
                    && (to.type().isYoung() || heap.remembered().isTracked(to))) {
                int card = Cards.ofSlot(region, ordinal, slot);
                if (!heap.cards().write().isDirty(card) && !heap.remembered().contains(to, card)) {
                    fail("a reference into " + to + " lies on clean card " + card, target, holder);
                }
            }
        }
    }

    private void verifyExists(int node, int holder) {
        if (!exists(node)) {
            fail("a reference points to no object", node, holder);
        }
    }

    private boolean exists(int node) {
        Region region = objects.regionOf(node);
        return objects.holds(region)
                && node - region.firstNode() < region.count()
                && !Header.isFiller(objects.header(node));
    }

    private void verifyStarts(Region region) {
        ObjectStarts starts = heap.cards().starts(region);
        int ordinal = 0;
        for (int card = 0; Cards.address(card) < region.top(); card++) {
            while (region.offset(ordinal + 1) <= Cards.address(card)) {
                ordinal++;
            }
            if (starts.covering(card) != ordinal) {
                throw new AssertionError("card " + card + " of " + region + " is covered by ordinal " + ordinal
                        + ", but its record says " + starts.covering(card));
            }
        }
    }

    private void fail(String problem, int node, int holder) {
        throw new AssertionError(
                problem + ": " + describe(node) + ", held by " + (holder == 0 ? "a root or queue" : describe(holder)));
    }

    private String describe(int node) {
        Region region = objects.regionOf(node);
        if (!exists(node)) {
            return "node " + node + " in " + region;
        }
        Tracer tracer = marking;
        String mark = tracer == null || !tracer.scope().contains(node)
                ? "above TAMS"
                : tracer.marks().isMarked(node) ? "marked" : "unmarked";
        return objects.classes().get(Header.classId(objects.header(node))).name() + " " + objects.id(node) + " in "
                + region + " (" + mark + ")";
    }
}
