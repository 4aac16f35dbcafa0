package io.shadowheap.engine.cycle;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.cycle.MixedCandidates.Candidate;
import io.shadowheap.engine.heap.ClassTable;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.mark.MarkSettings;
import io.shadowheap.engine.mark.Tracer;
import io.shadowheap.engine.predict.PauseModel;
import io.shadowheap.engine.references.ReferenceProcessor;
import io.shadowheap.engine.report.HeapTotals;
import io.shadowheap.engine.report.MarkingStats;
import io.shadowheap.engine.roots.RootProcessor;
import io.shadowheap.engine.work.Crew;
import io.shadowheap.engine.work.PhaseClock;
import io.shadowheap.events.EventSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The phases of a marking.
 *
 * <pre>
 * IDLE ── start ──▶ TRACING ── remark, cleanup ──▶ CLEANING ── complete ──▶ IDLE
 * </pre>
 *
 * Workers run beside the mutator in both middle states, except between {@link #suspend} and {@link #resume}.
 */
final class Marking {
    enum State {
        IDLE,
        TRACING,
        CLEANING
    }

    enum Extent {
        /** As in G1: young objects count as live, and keep alive what they refer to. Young cycles can go on. */
        OLD,
        /** Young objects are judged too, so none may move until the marking is complete. */
        WHOLE_HEAP,
        /** Only counts, because roots or objects are missing. */
        NOTHING
    }

    private final CollectedHeap heap;
    private final ShadowHeap objects;
    private final Crew crew;
    private final CycleObserver observer;
    private final MixedCandidates candidates;
    private final RootProcessor roots;
    private final ReferenceProcessor references;
    private final Tracer tracer;
    private final RegionTable regionTable;

    private State state = State.IDLE;
    private Extent extent = Extent.OLD;
    private CycleDraft draft = new CycleDraft(CycleDraft.Kind.MARK, Cause.REQUESTED, 0);
    private Crew.Steps cleaning = worker -> Crew.Progress.DONE;
    private Crew.@Nullable Shift cleaningShift;
    private @Nullable Long jvmLiveBytes;
    private int youngCycles;
    private int aborted;

    Marking(
            CollectedHeap heap,
            Origin origin,
            Crew crew,
            MarkSettings settings,
            CycleObserver observer,
            MixedCandidates candidates) {
        this.heap = heap;
        this.objects = heap.objects();
        this.crew = crew;
        this.observer = observer;
        this.candidates = candidates;
        this.roots = new RootProcessor(heap.roots(), objects, crew);
        this.references = new ReferenceProcessor(objects, heap.softPolicy(), crew);
        this.tracer = new Tracer(crew, settings, references);
        this.regionTable = new RegionTable(heap, origin == Origin.PLACED);
    }

    State state() {
        return state;
    }

    boolean allowsEvacuation() {
        return state == State.IDLE || extent == Extent.OLD;
    }

    /** The snapshot barrier. Outside a marking the scope is empty, and this does nothing. */
    void log(int node) {
        tracer.log(node);
    }

    /** Initial mark: takes the snapshot, marks what the roots hold, and sets the workers going. */
    void start(CycleDraft cycle, Extent what, @Nullable Long jvmLive) {
        assert state == State.IDLE : state;
        draft = cycle;
        extent = what;
        jvmLiveBytes = jvmLive;
        youngCycles = 0;
        List<Region> rootRegions =
                what == Extent.OLD ? List.copyOf(objects.survivor().regions()) : List.of();
        draft.phases.time("initial-mark", this::takeSnapshot);
        observer.markingStarted(tracer, rootRegions);
        state = State.TRACING;
        tracer.startConcurrent(rootRegions);
    }

    private void takeSnapshot() {
        assert extent != Extent.OLD || objects.eden().regions().isEmpty() : "a marking rides on a young cycle";
        candidates.clear();
        objects.eden().retire();
        objects.survivor().retire();
        List<Region> scope = objects.regions().stream()
                .filter(region -> extent != Extent.OLD || !region.type().isYoung())
                .toList();
        tracer.begin(heap.lastMarking().spare(), objects.nodeLimit(), scope, mirrorByClass());
        references.begin();
        if (extent != Extent.NOTHING) {
            draft.phases.time("mark-roots", () -> draft.roots.addAll(roots.markStrong(tracer::reach)));
        }
    }

    /** An exact stream roots its mirrors itself, since young cycles would not keep them. */
    private int[] mirrorByClass() {
        ClassTable classes = objects.classes();
        int[] mirrors = new int[extent == Extent.OLD ? 0 : classes.limit()];
        for (int classId = 1; classId < mirrors.length; classId++) {
            long id = classes.get(classId).mirrorId();
            mirrors[classId] = id == EventSink.NULL ? 0 : objects.ids().get(id);
        }
        return mirrors;
    }

    /** Counts a young cycle in this marking's midst, and says whether there is a marking. */
    boolean noteYoungCycle() {
        youngCycles += state == State.TRACING ? 1 : 0;
        return state == State.TRACING;
    }

    /** Stops the workers, so that a young cycle can have them and the heap. */
    void suspend() {
        if (state == State.TRACING) {
            tracer.yieldToMutator();
        } else {
            endCleaningShift(false);
        }
    }

    void resume() {
        if (state == State.TRACING) {
            tracer.resume();
        } else if (state == State.CLEANING) {
            cleaningShift = crew.start(cleaning);
        }
    }

    /** Waits for the workers, then runs remark and cleanup, and starts the concurrent cleanup. */
    void endTracing(PauseModel pauses) {
        PhaseClock phases = draft.phases;
        do {
            awaitConcurrentMark();
        } while (!phases.call("remark", this::drainLastBuffers));
        ReferenceProcessor.Outcome settled = phases.call("remark", this::processReferences);
        Census census = phases.call(
                "remark", () -> phases.call("count", () -> new Census(objects, tracer.scope(), tracer.marks(), crew)));
        observer.afterRemark(tracer, census, extent != Extent.NOTHING);
        phases.time("cleanup", () -> cleanUp(census, settled, pauses));
        observer.afterCleanup();
        phases.add("concurrent-cleanup", 0);
        state = State.CLEANING;
        resume();
    }

    private void awaitConcurrentMark() {
        tracer.finishConcurrent();
        Tracer.ConcurrentTime time = tracer.takeConcurrentTime();
        draft.phases.add("root-region-scan", time.rootRegionNanos());
        draft.phases.add("concurrent-mark", time.markNanos());
        tracer.bookTo("concurrent-mark");
    }

    /** An overflow sends the marking back to its concurrent phase. */
    private boolean drainLastBuffers() {
        boolean finished = draft.phases.call("drain-buffers", tracer::remark);
        tracer.bookTo("remark");
        if (!finished) {
            tracer.startConcurrent(List.of());
        }
        return finished;
    }

    private ReferenceProcessor.Outcome processReferences() {
        var outcome = draft.phases.call("references", () -> references.process(tracer, roots));
        tracer.bookTo("remark");
        draft.workers.addAll(tracer.takeStats());
        if (extent != Extent.NOTHING) {
            draft.references = outcome.references();
            draft.roots.addAll(outcome.weakRoots());
        }
        return outcome;
    }

    private void cleanUp(Census census, ReferenceProcessor.Outcome settled, PauseModel pauses) {
        boolean traced = extent != Extent.NOTHING;
        HeapTotals totals = heap.totals();
        draft.heap = new HeapTotals(
                totals.objects(),
                totals.bytes(),
                traced ? census.sum(Census.Count::liveObjects) : null,
                traced ? census.sum(Census.Count::liveBytes) : null,
                totals.regionBytes(),
                totals.regions());
        draft.classes = census.classes();
        regionTable.notePrevious(census);
        heap.lastMarking().swap(tracer.scope(), objects.indexLimit());
        tracer.end();

        var reclamation = new Reclamation(heap, census);
        draft.phases.time("release-dead", reclamation::releaseDead);
        long droppedCards = reclamation.dropDeadCards();
        int freedRegions = reclamation.freeEmptyRegions();
        List<Candidate> weighed = draft.kind == CycleDraft.Kind.FULL
                ? List.of()
                : draft.phases.call("rank-regions", () -> candidates.rank(census, pauses, crew));
        cleaning = reclamation.concurrentWork();

        draft.regions = traced ? regionTable.rows(census, weighed) : List.of();
        draft.marking = new MarkingStats(
                settled.softBytes(),
                settled.finalizableBytes(),
                traced ? census.sum(Census.Count::keptObjects) : 0,
                traced ? census.sum(Census.Count::keptBytes) : 0,
                jvmLiveBytes,
                youngCycles,
                tracer.overflows(),
                aborted,
                freedRegions,
                candidates.size(),
                census.coveredCards().dirtyCount(),
                droppedCards);
        aborted = 0;
    }

    /** Waits for the concurrent cleanup, and returns the cycle's report. */
    CycleDraft complete() {
        endCleaningShift(true);
        cleaning = worker -> Crew.Progress.DONE;
        state = State.IDLE;
        observer.afterMarking();
        return draft;
    }

    /** Gives up a marking that is still tracing. It leaves no report. */
    void abort() {
        tracer.abort();
        references.abandon(tracer);
        tracer.marks().clear(0, tracer.marks().nodeLimit());
        tracer.end();
        tracer.takeConcurrentTime();
        tracer.bookTo("aborted-mark");
        aborted++;
        state = State.IDLE;
    }

    void transfer(Archive archive) {
        regionTable.transfer(archive);
    }

    private void endCleaningShift(boolean untilDone) {
        Crew.Shift shift = cleaningShift;
        cleaningShift = null;
        if (shift != null) {
            draft.phases.add("concurrent-cleanup", untilDone ? shift.finish() : shift.stop());
        }
    }
}
