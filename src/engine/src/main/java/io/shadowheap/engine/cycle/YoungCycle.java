package io.shadowheap.engine.cycle;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.predict.Occupancy;
import io.shadowheap.engine.predict.Policy;
import io.shadowheap.engine.predict.PolicySettings;
import io.shadowheap.engine.predict.YoungOutcome;
import io.shadowheap.engine.report.EvacuationStats;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.Labels;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A young or mixed cycle: evacuates, feeds the predictor from the best figures that the run has, and plans the next. */
final class YoungCycle {
    private final RunState run;
    private final Origin origin;
    private final CollectedHeap heap;
    private final Evacuation evacuation;
    private final Marking marking;
    private final MixedCandidates candidates;
    private final CycleObserver observer;
    private long lastMicros;
    private long lastHumongousBytes;

    YoungCycle(
            RunState run,
            Origin origin,
            CollectedHeap heap,
            Evacuation evacuation,
            Marking marking,
            MixedCandidates candidates,
            CycleObserver observer) {
        this.run = run;
        this.origin = origin;
        this.heap = heap;
        this.evacuation = evacuation;
        this.marking = marking;
        this.candidates = candidates;
        this.observer = observer;
        this.lastMicros = run.micros();
    }

    void run(Cause cause, @Nullable JvmCollection jvm, int capacityRegions) {
        var draft = new CycleDraft(CycleDraft.Kind.YOUNG, cause, run.micros());
        draft.duringMarking = marking.noteYoungCycle();
        Evacuation.Result moved = evacuate(draft, capacityRegions);
        if (moved.oldRegions() > 0) {
            draft.kind = CycleDraft.Kind.MIXED;
        }
        draft.phases.time("predict", () -> predict(draft, moved, jvm, capacityRegions));
        draft.heap = heap.totals();
        run.reporter().complete(draft, run.micros(), run.policy());
    }

    /** The evacuation on which the marking of a walk rides. Found objects teach the predictor nothing. */
    void evacuateFound(CycleDraft mark, int capacityRegions) {
        mark.evacuation = stats(evacuate(mark, capacityRegions), YoungOutcome.UNKNOWN, null);
    }

    private Evacuation.Result evacuate(CycleDraft draft, int capacityRegions) {
        if (origin == Origin.NONE || origin == Origin.PLACED || !marking.allowsEvacuation()) {
            return Evacuation.Result.NONE;
        }
        Policy policy = run.policy();
        List<Region> oldRegions = marking.state() == Marking.State.IDLE
                ? candidates.take(policy.spareMillis(), capacityRegions)
                : List.of();
        marking.suspend();
        Evacuation.Result result = evacuation.run(draft, oldRegions, policy, origin == Origin.FOUND);
        observer.afterEvacuation();
        marking.resume();
        return result;
    }

    private void predict(CycleDraft draft, Evacuation.Result moved, @Nullable JvmCollection jvm, int capacityRegions) {
        Policy policy = run.policy();
        YoungOutcome outcome = moved.outcome();
        if (jvm != null) {
            YoungOutcome reported = YoungOutcome.of(jvm, policy.settings());
            if (origin != Origin.ALLOCATED) {
                outcome = fromSamples(jvm, reported);
            }
            policy.pauses().learn(jvm, reported.copiedBytes() > 0 ? reported.copiedBytes() : outcome.copiedBytes());
            draft.jvmCollectionId = jvm.id();
            draft.jvmYoungBytes = youngBytes(jvm.before());
        }
        draft.evacuation = stats(moved, outcome, policy.learn(outcome, moved.dirtyCards()));
        recordOldGrowth(outcome, draft.kind == CycleDraft.Kind.YOUNG);
        if (origin == Origin.ALLOCATED) {
            plan(capacityRegions);
        } else if (jvm != null && jvm.after() != null) {
            policy.plan(occupancy(jvm.after(), policy.settings()), 0);
        }
    }

    /** Plans for an exact stream's own heap. */
    void plan(int capacityRegions) {
        ShadowHeap objects = heap.objects();
        var occupancy = new Occupancy(
                capacityRegions, objects.usedRegions(), objects.survivor().regionCount());
        run.policy().plan(occupancy, candidates.compulsoryMillis());
    }

    private YoungOutcome fromSamples(JvmCollection jvm, YoungOutcome reported) {
        boolean sampled = run.samples().hasEden();
        int threshold =
                Objects.requireNonNullElse(jvm.tenuringThreshold(), run.policy().tenuringThreshold());
        YoungOutcome outcome = run.samples().collect(run.policy().settings().regionBytes(), threshold);
        return sampled ? outcome : reported;
    }

    /** An exact stream's old generation grows by humongous objects too. */
    private void recordOldGrowth(YoungOutcome outcome, boolean youngOnly) {
        long humongousBytes = heap.objects().humongousRegions() * heap.objects().regionBytes();
        long growth = outcome.promotedBytes() + (origin == Origin.ALLOCATED ? humongousBytes - lastHumongousBytes : 0);
        if (youngOnly && run.micros() > lastMicros) {
            run.policy().markingThreshold().recordGrowth(Math.max(0, growth) * 1e6 / (run.micros() - lastMicros));
        }
        lastHumongousBytes = humongousBytes;
        lastMicros = run.micros();
    }

    void transfer(Archive archive) {
        lastMicros = archive.value(lastMicros);
        lastHumongousBytes = archive.value(lastHumongousBytes);
    }

    private static Occupancy occupancy(JvmCollection.Occupancy after, PolicySettings settings) {
        return new Occupancy(
                Math.max(
                        1,
                        settings.regionsFor(
                                Objects.requireNonNullElse(after.committedBytes(), settings.maxHeapBytes()))),
                settings.regionsFor(after.usedBytes()),
                settings.regionsFor(Objects.requireNonNullElse(after.survivorBytes(), 0L)));
    }

    private static @Nullable Long youngBytes(JvmCollection.@Nullable Occupancy before) {
        return before == null || before.edenBytes() == null
                ? null
                : before.edenBytes() + Objects.requireNonNullElse(before.survivorBytes(), 0L);
    }

    private static EvacuationStats stats(Evacuation.Result moved, YoungOutcome outcome, @Nullable Long predicted) {
        return new EvacuationStats(
                Labels.of(outcome.basis()),
                moved.oldRegions(),
                moved.movedObjects(),
                moved.movedBytes(),
                outcome.edenBytes(),
                predicted,
                outcome.survivingBytes(),
                outcome.copiedBytes(),
                outcome.promotedBytes(),
                Arrays.stream(outcome.bytesByAge()).boxed().toList());
    }
}
