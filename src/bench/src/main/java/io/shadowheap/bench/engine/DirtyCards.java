package io.shadowheap.bench.engine;

import io.shadowheap.bench.Workbench;
import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.cycle.CycleObserver;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.work.Crew;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.CycleRequested;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.RootKind;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.LongAdder;

/**
 * {@code OBJECTS CARDS}: stores a young object into so many random cards of an old list, before each young cycle. Prints the
 * milliseconds of the cycle, of its card scan, and of finding the same references by a parallel walk of all old objects.
 */
public final class DirtyCards {
    static final int OBJECTS_PER_CARD = 16;

    private static final int BYTES = 512 / OBJECTS_PER_CARD;
    private static final int WARM_UP = 150;
    private static final int MEASURED = 50;

    private DirtyCards() {}

    public static void main(String[] args) {
        int objects = Integer.parseInt(args[0]);
        int cards = Integer.parseInt(args[1]);
        var heaps = new ArrayList<ShadowHeap>();
        var reports = new ArrayList<CycleReport>();
        EngineSettings settings = EngineSettings.defaults().withWorkers(2).withObserver(heap -> {
            heaps.add(heap.objects());
            return CycleObserver.NONE;
        });
        var engine = new Engine(settings, reports::add);
        buildOldList(engine, objects);

        var random = new SplittableRandom(1);
        var walks = new ArrayList<Double>();
        int stride = objects / OBJECTS_PER_CARD / cards;
        for (int round = 0; round < WARM_UP + MEASURED; round++) {
            for (int i = 0; i < cards; i++) {
                engine.allocated(objects + 1L, 1, 0, BYTES, 0);
                engine.stored(1 + (long) (i * stride + random.nextInt(stride)) * OBJECTS_PER_CARD, 1, objects + 1L);
            }
            if (round % 10 == 0) {
                walks.add(walkMillis(heaps.get(heaps.size() - 1), settings.crew(), cards));
            }
            engine.event(new CycleRequested(CycleRequested.Kind.YOUNG));
        }
        List<CycleReport> measured = reports.subList(reports.size() - MEASURED, reports.size());
        System.out.println(
                Workbench.median(measured.stream().map(CycleReport::millis).toList()));
        System.out.println(Workbench.median(measured.stream()
                .flatMap(report -> report.phases().stream())
                .filter(phase -> phase.name().equals("scan-cards"))
                .map(phase -> phase.millis())
                .toList()));
        System.out.println(Workbench.median(walks));
    }

    /** Survivors are promoted at once, so that each cycle finds only its own round's cards dirty. */
    private static void buildOldList(Engine engine, int objects) {
        engine.event(new JvmDescribed(null, null, null, 1L << 35, 1L << 20, null, 0, null, List.of()));
        engine.event(ClassDefined.of(1, "Link", ClassDefined.Kind.INSTANCE, "next", "payload"));
        for (long id = 1; id <= objects; id++) {
            engine.allocated(id, 1, 0, BYTES, 2);
            engine.stored(id, 0, id - 1);
            engine.root(1, RootKind.JNI_GLOBAL, id, 0, -1);
        }
        engine.event(new CycleRequested(CycleRequested.Kind.YOUNG));
    }

    private static double walkMillis(ShadowHeap heap, Crew crew, int expected) {
        long start = System.nanoTime();
        List<Region> regions = heap.old().regions();
        var found = new LongAdder();
        crew.share(regions.size(), (worker, index) -> found.add(youngTargets(heap, regions.get(index))));
        if (found.sum() != expected) {
            throw new AssertionError("the walk found " + found + " references, not " + expected);
        }
        return (System.nanoTime() - start) / 1e6;
    }

    private static int youngTargets(ShadowHeap heap, Region region) {
        int count = 0;
        for (int ordinal = 0; ordinal < region.count(); ordinal++) {
            for (int slot = region.firstSlot(ordinal); slot < region.firstSlot(ordinal + 1); slot++) {
                count += heap.regionOf(region.slots()[slot]).type().isYoung() ? 1 : 0;
            }
        }
        return count;
    }
}
