package io.shadowheap.engine.mark;

import io.shadowheap.engine.heap.NodeSpace;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.report.WorkerStats;
import io.shadowheap.engine.work.Crew;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Marks all that some starting points reach within a scope, on several workers: beside the mutator for a marking, or
 * while it waits for a young cycle. Except where it says otherwise, only the mutator calls it.
 */
public final class Tracer {
    public enum Phase {
        CONCURRENT,
        REMARK,
        /** Any other tracing while the mutator waits. */
        PAUSED
    }

    private final Crew crew;
    private final Trace trace;
    private final MarkWorker[] workers;
    private final Map<String, List<WorkerCounters>> countersByPhase = new LinkedHashMap<>();
    private MarkBitmap marks = new MarkBitmap();
    private Crew.@Nullable Shift shift;
    private long concurrentNanos;

    public Tracer(Crew crew, MarkSettings settings, ReferenceDiscovery discovery) {
        this.crew = crew;
        this.trace = new Trace(settings, crew.size());
        this.workers = IntStream.range(0, crew.size())
                .mapToObj(id -> new MarkWorker(id, trace, discovery))
                .toArray(MarkWorker[]::new);
    }

    /**
     * Takes the snapshot: notes each region's top.
     *
     * @param bitmap clear in the given regions
     * @param mirrorByClass the node that each class's instances keep alive, or 0
     */
    public void begin(MarkBitmap bitmap, int nodeLimit, List<Region> regions, int[] mirrorByClass) {
        marks = bitmap;
        marks.cover(nodeLimit);
        trace.scope.set(regions, nodeLimit);
        trace.pages.cover(nodeLimit);
        trace.finger.reset();
        trace.overflow.reset();
        trace.overflows = 0;
        int pages = regions.stream()
                .mapToInt(region -> NodeSpace.pagesFor(region.count()))
                .sum();
        trace.backlogs.forEach(backlog -> backlog.fit(pages));
        for (MarkWorker worker : workers) {
            worker.scanner().begin(bitmap, mirrorByClass);
        }
    }

    /** Lets go of the regions. The marks stay. */
    public void end() {
        trace.pages.clear(trace.scope);
        trace.scope.set(List.of(), 0);
        trace.backlogs.forEach(backlog -> backlog.fit(0));
        trace.stack.clear();
        trace.snapshot.clear();
        trace.rootRegions = new RootRegions(List.of());
        for (MarkWorker worker : workers) {
            worker.scanner().dropWork();
        }
    }

    public MarkScope scope() {
        return trace.scope;
    }

    public MarkBitmap marks() {
        return marks;
    }

    /** Any worker may ask, while none marks. */
    public boolean isLive(int node) {
        return !trace.scope.contains(node) || marks.isMarked(node);
    }

    /** Adds a starting point. Any worker may, while the mutator waits. */
    public void reach(int worker, int node) {
        workers[worker].scanner().marker().reach(node);
    }

    /** The snapshot barrier: has a node marked by the time of remark. */
    public void log(int node) {
        if (trace.scope.contains(node)) {
            trace.snapshot.add(node);
        }
    }

    /** Traces to the end while the mutator waits. */
    public void drain() {
        enter(Phase.PAUSED);
        crew.complete(this::step);
    }

    /** Adds starting points, traces from them, and returns the bytes that this marked. */
    public long weighClosure(Runnable reach) {
        weigh(true);
        reach.run();
        drain();
        return weigh(false);
    }

    private long weigh(boolean on) {
        long bytes = 0;
        for (MarkWorker worker : workers) {
            bytes += worker.scanner().marker().weigh(on);
        }
        return bytes;
    }

    /** Starts the workers in the background: first on the root regions, then on the rest. */
    public void startConcurrent(List<Region> rootRegions) {
        trace.rootRegions = new RootRegions(rootRegions);
        enter(Phase.CONCURRENT);
        resume();
    }

    /** Stops the workers for a young cycle, once nothing is left to do in the regions that it will move. */
    public void yieldToMutator() {
        interrupt(StepEnd.YIELDED);
        if (!trace.rootRegions.areScanned()) {
            long start = System.nanoTime();
            crew.complete(id ->
                    workers[id].rootRegionStep() == Crew.Progress.WORKED ? Crew.Progress.WORKED : Crew.Progress.DONE);
            concurrentNanos += System.nanoTime() - start;
        }
    }

    public void resume() {
        trace.awaited = false;
        for (MarkWorker worker : workers) {
            worker.resume();
        }
        shift = crew.start(this::step);
    }

    /** Waits until the background workers have run out of work. */
    public void finishConcurrent() {
        trace.awaited = true;
        endShift(true);
    }

    /** Gives up a concurrent trace. */
    public void abort() {
        interrupt(StepEnd.ABORTED);
    }

    /** Drains the barrier's last buffers. Returns false after an overflow, when concurrent marking has to start over. */
    public boolean remark() {
        trace.snapshot.flush();
        int overflowsBefore = trace.overflows;
        enter(Phase.REMARK);
        crew.complete(this::step);
        return trace.overflows == overflowsBefore;
    }

    public int overflows() {
        return trace.overflows;
    }

    /** The background's time since this was last asked. */
    public ConcurrentTime takeConcurrentTime() {
        long rootRegionNanos = 0;
        for (MarkWorker worker : workers) {
            rootRegionNanos = Math.max(rootRegionNanos, worker.takeRootRegionNanos());
        }
        var time = new ConcurrentTime(rootRegionNanos, Math.max(0, concurrentNanos - rootRegionNanos));
        concurrentNanos = 0;
        return time;
    }

    public record ConcurrentTime(long rootRegionNanos, long markNanos) {}

    /** Books what the workers did since the last booking to a phase, which may have had some before. */
    public void bookTo(String phase) {
        List<WorkerCounters> booked = countersByPhase.computeIfAbsent(
                phase,
                name -> Stream.generate(WorkerCounters::new)
                        .limit(workers.length)
                        .toList());
        for (int id = 0; id < workers.length; id++) {
            booked.get(id).add(trace.backlogs.get(id).takeCounters());
        }
    }

    /** All that was booked since this was last asked. */
    public List<WorkerStats> takeStats() {
        var stats = new ArrayList<WorkerStats>();
        countersByPhase.forEach((phase, counters) -> {
            for (int id = 0; id < workers.length; id++) {
                stats.add(counters.get(id).toStats(phase, id));
            }
        });
        countersByPhase.clear();
        return stats;
    }

    /** Visits the nodes in all queues, buffers and local fingers, while no worker runs. */
    public void forEachHeldNode(IntConsumer visitor) {
        for (MarkWorker worker : workers) {
            worker.scanner().forEachHeldNode(visitor);
        }
        trace.stack.forEach(entry -> visitor.accept(Backlog.node(entry)));
        trace.snapshot.forEach(visitor);
    }

    private Crew.Progress step(int id) {
        return workers[id].step();
    }

    private void enter(Phase phase) {
        trace.phase = phase;
        trace.terminator.reset();
        for (MarkWorker worker : workers) {
            worker.wake();
        }
    }

    private void interrupt(StepEnd cause) {
        trace.interruption = cause;
        try {
            endShift(cause == StepEnd.ABORTED);
        } finally {
            trace.interruption = null;
        }
    }

    private void endShift(boolean untilDone) {
        Crew.Shift running = shift;
        shift = null;
        if (running != null) {
            concurrentNanos += untilDone ? running.finish() : running.stop();
        }
    }
}
