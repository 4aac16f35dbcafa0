package io.shadowheap.engine.cycle;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.mark.MarkSettings;
import io.shadowheap.engine.predict.Policy;
import io.shadowheap.engine.work.Crew;
import io.shadowheap.events.JvmCollection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides when one heap's cycles start and end. It looks at the stream's position and time, and never at a clock. */
public final class Collector {
    /** After a full cycle, the modelled heap grows if it is fuller than this. */
    private static final int MAX_PERCENT_AFTER_FULL = 70;

    private static final long NEVER = Long.MAX_VALUE;

    private final RunState run;
    private final Origin origin;
    private final Pacing pacing;
    private final Analyses analyses;
    private final CollectedHeap heap;
    private final ShadowHeap objects;
    private final CycleObserver observer;
    private final MixedCandidates candidates;
    private final Evacuation evacuation;
    private final Marking marking;
    private final YoungCycle youngCycle;
    private final Mutator mutator;

    private int capacityRegions;
    private long eventsUntilNextPhase = NEVER;
    private long nextPhaseMicros = NEVER;
    private long markStartMicros;
    private boolean awaitsFirstMixed;
    private boolean stale;

    public record Tools(
            Crew crew, MarkSettings marking, Pacing pacing, Function<CollectedHeap, CycleObserver> observer) {}

    public Collector(RunState run, Origin origin, Tools tools, long regionBytes, long memoryLimit) {
        this.run = run;
        this.origin = origin;
        this.pacing = tools.pacing;
        this.objects = new ShadowHeap(regionBytes, run.classes(), memoryLimit);
        this.heap = CollectedHeap.around(objects, run.ledger());
        this.analyses = new Analyses(run, origin, heap, tools.crew);
        this.observer = tools.observer.apply(heap);
        this.candidates = new MixedCandidates(heap);
        this.evacuation = new Evacuation(heap, tools.crew, tools.marking, observer);
        this.marking = new Marking(heap, origin, tools.crew, tools.marking, observer, candidates);
        this.youngCycle = new YoungCycle(run, origin, heap, evacuation, marking, candidates, observer);
        this.mutator =
                new Mutator(heap, marking, origin == Origin.ALLOCATED ? Mutator.Stores.ALL : Mutator.Stores.NONE);
        this.capacityRegions = objects.regionsFor(run.policy().settings().maxHeapBytes());
        this.markStartMicros = run.micros();
    }

    public Origin origin() {
        return origin;
    }

    public CollectedHeap heap() {
        return heap;
    }

    public Mutator mutator() {
        return mutator;
    }

    public void eventArrives() {
        if (--eventsUntilNextPhase == 0) {
            nextPhase();
        }
    }

    public void clockAdvanced() {
        if (!isIdle() && run.micros() >= nextPhaseMicros) {
            boolean cleanupIsDueToo = run.micros() - nextPhaseMicros >= pacing.cleanupMicros();
            nextPhase();
            if (cleanupIsDueToo) {
                finishMarking();
            }
        } else if (isIdle() && !stale && run.micros() - markStartMicros >= pacing.intervalMicros()) {
            if (origin == Origin.ALLOCATED) {
                startMarking(Cause.INTERVAL);
            } else if (origin == Origin.FOUND) {
                markFound(Cause.INTERVAL, null);
            }
        }
    }

    /** Runs whatever cycles are due before an exact stream's allocation takes another region. */
    public void makeRoom(long bytes) {
        Policy policy = run.policy();
        int needed = objects.regionsFor(bytes);
        int edenRegions = objects.eden().regionCount();
        boolean edenFull = !objects.isHumongous(bytes) && edenRegions >= policy.edenRegions();
        if (!run.followsJvm) {
            if (edenFull || (edenRegions > 0 && lacks(needed))) {
                young(Cause.EDEN_FULL);
            } else if (objects.isHumongous(bytes) && wantsMarking(needed)) {
                startMarking(Cause.OCCUPANCY);
            }
        }
        if (lacks(needed)) {
            full(Cause.HEAP_EXHAUSTED);
            if ((objects.usedRegions() + needed) * 100L > (long) capacityRegions * MAX_PERCENT_AFTER_FULL) {
                capacityRegions = Math.max(capacityRegions, 2 * (objects.usedRegions() + needed));
                youngCycle.plan(capacityRegions);
            }
        }
    }

    private boolean lacks(int regions) {
        return objects.usedRegions() + regions > capacityRegions;
    }

    private boolean wantsMarking(int moreRegions) {
        long oldBytes = (objects.usedRegions() - objects.youngRegions() + moreRegions) * objects.regionBytes();
        return origin == Origin.ALLOCATED
                && isIdle()
                && candidates.size() == 0
                && oldBytes > run.policy().markingThresholdBytes();
    }

    /** Takes note of a collection of the observed JVM. Our young cycles follow its young ones one for one. */
    public void follow(JvmCollection collection) {
        if (collection.after() != null && run.jvm().maxHeapBytes() != null) {
            run.jvmFreeBytes =
                    Math.max(0, run.jvm().maxHeapBytes() - collection.after().usedBytes());
        }
        switch (collection.kind()) {
            case YOUNG, MIXED -> {
                run.followsJvm = true;
                young(Cause.JVM_COLLECTION, collection);
            }
            case FULL -> run.samples().promoteAll();
            case CONCURRENT -> {
                if (!run.followsJvm) {
                    run.samples().promoteAll(); // A collector without generations.
                } else if (origin != Origin.ALLOCATED) {
                    run.policy().markingThreshold().recordMarking(collection.durationMillis() / 1000);
                }
            }
        }
    }

    public void young(Cause cause) {
        young(cause, null);
    }

    private void young(Cause cause, @Nullable JvmCollection collection) {
        runYoung(cause, collection);
        if (wantsMarking(0)) {
            beginMarking(draft(CycleDraft.Kind.MARK, Cause.OCCUPANCY), Marking.Extent.OLD, null);
        }
    }

    private void runYoung(Cause cause, @Nullable JvmCollection collection) {
        if (awaitsFirstMixed) {
            recordMarkingTime();
        }
        prepareSoftPolicy();
        youngCycle.run(cause, collection, capacityRegions);
    }

    /** Starts a concurrent marking of an exact stream's old generation, on a young cycle of its own. */
    public void startMarking(Cause cause) {
        finishMarking();
        runYoung(cause, null);
        beginMarking(draft(CycleDraft.Kind.MARK, cause), Marking.Extent.OLD, null);
    }

    /** Starts the marking of a walk that has just been applied. */
    public void markWalk(@Nullable Long jvmLiveBytes) {
        mutator.see(Mutator.Stores.CHANGES);
        markFound(Cause.WALK, jvmLiveBytes);
    }

    private void markFound(Cause cause, @Nullable Long jvmLiveBytes) {
        CycleDraft draft = draft(CycleDraft.Kind.MARK, cause);
        draft.phases.time("initial-mark", () -> youngCycle.evacuateFound(draft, capacityRegions));
        beginMarking(draft, Marking.Extent.WHOLE_HEAP, jvmLiveBytes);
    }

    public void markDump(boolean traceable) {
        var extent = traceable ? Marking.Extent.WHOLE_HEAP : Marking.Extent.NOTHING;
        beginMarking(draft(CycleDraft.Kind.MARK, Cause.DUMP), extent, null);
        finishMarking();
    }

    /** Marks the whole heap while the mutator waits, and compacts it. A marking that is still tracing is given up. */
    public void full(Cause cause) {
        if (marking.state() == Marking.State.TRACING) {
            marking.abort();
        }
        finishMarking();
        CycleDraft draft = draft(CycleDraft.Kind.FULL, cause);
        beginMarking(draft, Marking.Extent.WHOLE_HEAP, null);
        nextPhase();
        analyses.addIfDue(marking.complete());
        schedule(NEVER, NEVER);
        draft.phases.time("compact", () -> evacuation.compact(draft));
        observer.afterEvacuation();
        awaitsFirstMixed = false;
        youngCycle.plan(capacityRegions);
        report(draft);
    }

    /** An exact stream ends with a marking of the whole heap, so that its last figures hold no floating garbage. */
    public void endRun() {
        finishMarking();
        if (origin == Origin.ALLOCATED) {
            beginMarking(draft(CycleDraft.Kind.MARK, Cause.END_OF_RUN), Marking.Extent.WHOLE_HEAP, null);
            finishMarking();
        }
    }

    public void finishMarking() {
        while (!isIdle()) {
            nextPhase();
        }
    }

    /** The heap no longer follows its JVM, so marking it again would only report old figures as new. */
    public void goStale() {
        stale = true;
    }

    /** Stops the workers. */
    public void close() {
        if (marking.state() == Marking.State.TRACING) {
            marking.abort();
        } else {
            marking.suspend();
        }
    }

    /** Only between markings. */
    public void transfer(Archive archive) {
        assert isIdle();
        heap.transfer(archive);
        candidates.transfer(archive);
        evacuation.transfer(archive);
        marking.transfer(archive);
        youngCycle.transfer(archive);
        mutator.transfer(archive);
        capacityRegions = archive.value(capacityRegions);
        markStartMicros = archive.value(markStartMicros);
        awaitsFirstMixed = archive.value(awaitsFirstMixed);
        stale = archive.value(stale);
    }

    private void beginMarking(CycleDraft draft, Marking.Extent extent, @Nullable Long jvmLiveBytes) {
        markStartMicros = run.micros();
        awaitsFirstMixed = false;
        marking.start(draft, extent, jvmLiveBytes);
        schedule(Math.max(pacing.markEvents(), objects.footprint().objects() / 2), pacing.markMicros());
    }

    private void nextPhase() {
        if (marking.state() == Marking.State.TRACING) {
            prepareSoftPolicy();
            marking.endTracing(run.policy().pauses());
            schedule(pacing.cleanupEvents(), pacing.cleanupMicros());
            return;
        }
        CycleDraft draft = marking.complete();
        analyses.addIfDue(draft);
        schedule(NEVER, NEVER);
        awaitsFirstMixed = true;
        if (candidates.size() == 0) {
            recordMarkingTime();
        }
        report(draft);
    }

    private void recordMarkingTime() {
        awaitsFirstMixed = false;
        if (origin == Origin.ALLOCATED && run.micros() > markStartMicros) {
            run.policy().markingThreshold().recordMarking((run.micros() - markStartMicros) / 1e6);
        }
    }

    private void schedule(long events, long micros) {
        eventsUntilNextPhase = events;
        nextPhaseMicros = run.micros() + Math.min(micros, NEVER - run.micros());
    }

    /** Where the JVM has not said how full its heap is, all soft references are kept. */
    private void prepareSoftPolicy() {
        Long freeBytes = run.jvmFreeBytes;
        if (origin == Origin.ALLOCATED) {
            int usedAfterLastCycle = objects.usedRegions() - objects.eden().regionCount();
            freeBytes = Math.max(0, capacityRegions - usedAfterLastCycle) * objects.regionBytes();
        }
        if (freeBytes != null) {
            heap.softPolicy().prepare(run.micros() / 1000, freeBytes);
        }
    }

    private void report(CycleDraft draft) {
        run.reporter().complete(draft, run.micros(), run.policy());
        if (draft.analysis != null) {
            run.report(draft.analysis);
        }
        run.reportSites();
    }

    /** Whether no marking is under way. */
    public boolean isIdle() {
        return marking.state() == Marking.State.IDLE;
    }

    private CycleDraft draft(CycleDraft.Kind kind, Cause cause) {
        return new CycleDraft(kind, cause, run.micros());
    }
}
