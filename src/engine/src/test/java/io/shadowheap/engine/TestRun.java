package io.shadowheap.engine;

import io.shadowheap.engine.cycle.CollectedHeap;
import io.shadowheap.engine.cycle.Verifier;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.ClassDefined.Kind;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.RootKind;

/** An engine with verification on and a class of each kind, named after it, for tests that build a heap in view. */
public final class TestRun implements AutoCloseable {
    public static final int NODE = classOf(Kind.INSTANCE);
    public static final int ARRAY = classOf(Kind.ARRAY);

    public final Reports reports = new Reports();
    public final EventSink engine;
    private final RestartingEngine restarting;
    private CollectedHeap heap;
    private long micros;

    public TestRun() {
        this(RestartingEngine.NEVER);
    }

    /** Restores the engine from a checkpoint every so many events. */
    public TestRun(int restartPeriod) {
        EngineSettings settings = EngineSettings.defaults()
                .withWorkers(2)
                .withMemoryLimit(1L << 30)
                .withObserver(current -> {
                    heap = current;
                    return new Verifier(current);
                });
        restarting = new RestartingEngine(settings, reports, restartPeriod);
        engine = restarting.sink();
        for (Kind kind : Kind.values()) {
            engine.event(ClassDefined.of(classOf(kind), kind.name(), kind));
        }
    }

    public static int classOf(Kind kind) {
        return kind.ordinal() + 1;
    }

    public void root(long id) {
        engine.root(id, RootKind.JNI_GLOBAL, id, 0, -1);
    }

    public void unroot(long id) {
        engine.root(id, RootKind.JNI_GLOBAL, 0, 0, -1);
    }

    public void slots(long holder, long... targets) {
        engine.slots(holder, 0, targets, targets.length);
    }

    /** Lets stream time pass, a second at a time. */
    public void pass(int seconds) {
        for (int i = 0; i < seconds; i++) {
            micros += 1_000_000;
            engine.clock(micros);
        }
    }

    public CollectedHeap heap() {
        return heap;
    }

    /** The id in an object's slot, or 0. */
    public long slot(long holder, int slot) {
        int node = heap.objects().ids().get(holder);
        Region region = heap.objects().regionOf(node);
        int target = region.slots()[region.firstSlot(node - region.firstNode()) + slot];
        return target == 0 ? 0 : heap.objects().id(target);
    }

    @Override
    public void close() {
        restarting.close();
    }
}
