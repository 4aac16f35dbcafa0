package io.shadowheap.engine.simulation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import io.shadowheap.engine.cycle.Census;
import io.shadowheap.engine.cycle.CollectedHeap;
import io.shadowheap.engine.cycle.CycleObserver;
import io.shadowheap.engine.cycle.Verifier;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.mark.Tracer;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.ReferenceStats;
import io.shadowheap.engine.simulation.NaiveHeap.Obj;
import io.shadowheap.events.RootKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Runs the naive collector whenever the engine runs its own, and holds them to the same result. All that it takes from the
 * engine is which objects a cycle set out to judge. The engine's own verifier runs too.
 */
final class Referee implements CycleObserver {
    private final NaiveHeap model;
    private final CollectedHeap heap;
    private final ShadowHeap objects;
    private final CycleObserver verifier;

    private Set<Obj> markingScope = Set.of();
    private final List<Obj> markingSeeds = new ArrayList<>();
    private NaiveHeap.Outcome ofEvacuation;
    private NaiveHeap.Outcome ofMarking;
    private long liveObjects;
    private long liveBytes;

    Referee(NaiveHeap model, CollectedHeap heap) {
        this.model = model;
        this.heap = heap;
        this.objects = heap.objects();
        this.verifier = new Verifier(heap);
    }

    /** A reference that was overwritten or stored since the snapshot. */
    void touched(Obj object) {
        markingSeeds.add(object);
    }

    @Override
    public void beforeEvacuation(List<Region> collected) {
        verifier.beforeEvacuation(collected);
        Set<Obj> scope = objectsOf(collected);
        var seeds = new ArrayList<>(model.strongRoots());
        model.objects.values().stream()
                .filter(object -> !scope.contains(object))
                .forEach(outside -> seeds.addAll(Arrays.asList(outside.slots)));
        ofEvacuation = model.collect(scope, seeds);
    }

    @Override
    public void afterEvacuation() {
        verifier.afterEvacuation();
        compareGraphs();
    }

    @Override
    public void markingStarted(Tracer tracer, List<Region> rootRegions) {
        verifier.markingStarted(tracer, rootRegions);
        markingScope = objectsOf(tracer.scope().regions());
        markingSeeds.clear();
        markingSeeds.addAll(model.strongRoots());
        model.objects.values().stream()
                .filter(object -> !markingScope.contains(object))
                .forEach(survivor -> markingSeeds.addAll(Arrays.asList(survivor.slots)));
    }

    @Override
    public void afterRemark(Tracer tracer, Census census, boolean traced) {
        verifier.afterRemark(tracer, census, traced);
        ofMarking = model.collect(markingScope, markingSeeds);
        liveObjects = model.objects.size();
        liveBytes = NaiveHeap.bytes(model.objects.values());
    }

    @Override
    public void afterCleanup() {
        verifier.afterCleanup();
        compareGraphs();
    }

    @Override
    public void afterMarking() {
        verifier.afterMarking();
    }

    void check(CycleReport report) {
        NaiveHeap.Outcome expected = report.marking() == null ? ofEvacuation : ofMarking;
        assertEquals(
                expected.discovered(),
                report.references().stream().map(ReferenceStats::discovered).toList());
        assertEquals(
                expected.enqueued(),
                report.references().stream().map(ReferenceStats::enqueued).toList());
        if (report.marking() != null) {
            assertEquals(liveObjects, report.heap().liveObjects());
            assertEquals(liveBytes, report.heap().liveBytes());
            assertEquals(
                    liveBytes,
                    report.regions().stream().mapToLong(row -> row.liveBytes()).sum());
            assertEquals(
                    liveBytes,
                    report.classes().stream().mapToLong(row -> row.liveBytes()).sum());
            assertEquals(expected.softBytes(), report.marking().softBytes());
            assertEquals(expected.finalizableBytes(), report.marking().finalizableBytes());
        }
    }

    private Set<Obj> objectsOf(List<Region> regions) {
        var found = new HashSet<Obj>();
        for (Region region : regions) {
            for (int ordinal = 0; ordinal < region.count(); ordinal++) {
                if (!Header.isFiller(region.header(ordinal))) {
                    found.add(model.objects.get(region.id(ordinal)));
                }
            }
        }
        return found;
    }

    private void compareGraphs() {
        for (Obj object : model.objects.values()) {
            int node = objects.ids().get(object.id);
            assertNotEquals(0, node, () -> "the engine freed object " + object.id);
            Region region = objects.regionOf(node);
            int first = region.firstSlot(node - region.firstNode());
            for (int slot = 0; slot < object.slots.length; slot++) {
                int target = region.slots()[first + slot];
                assertEquals(
                        object.slots[slot] == null ? 0 : object.slots[slot].id,
                        target == 0 ? 0 : objects.id(target),
                        () -> "a slot of object " + object.id);
            }
        }
        assertEquals(model.objects.size(), objects.footprint().objects(), "objects held");
        assertEquals(
                model.roots.size(),
                Stream.of(RootKind.values()).mapToInt(heap.roots()::count).sum(),
                "roots");
    }
}
