package io.shadowheap.engine;

import io.shadowheap.engine.cycle.CollectedHeap;
import io.shadowheap.engine.cycle.CycleObserver;
import io.shadowheap.engine.cycle.Pacing;
import io.shadowheap.engine.cycle.Verifier;
import io.shadowheap.engine.mark.MarkSettings;
import io.shadowheap.engine.work.Crew;
import io.shadowheap.engine.work.ThreadCrew;
import java.util.function.Function;

/**
 * How an engine works. Of these, only the pacing changes its results.
 *
 * @param memoryLimitBytes a run whose shadow heap needs more is refused
 * @param observer makes what looks at a heap between phases
 */
public record EngineSettings(
        Crew crew,
        MarkSettings marking,
        Pacing pacing,
        long memoryLimitBytes,
        Function<CollectedHeap, CycleObserver> observer) {

    private static final int MAX_DEFAULT_WORKERS = 8;

    public static EngineSettings defaults() {
        Runtime runtime = Runtime.getRuntime();
        return new EngineSettings(
                new ThreadCrew(Math.min(MAX_DEFAULT_WORKERS, runtime.availableProcessors())),
                MarkSettings.DEFAULTS,
                Pacing.DEFAULTS,
                runtime.maxMemory() / 10 * 9,
                heap -> CycleObserver.NONE);
    }

    public EngineSettings withWorkers(int workers) {
        return new EngineSettings(new ThreadCrew(workers), marking, pacing, memoryLimitBytes, observer);
    }

    /** Has concurrent workers spend only this share of their time working. */
    public EngineSettings withMarkingOverhead(double share) {
        return new EngineSettings(crew, marking.withOverhead(share), pacing, memoryLimitBytes, observer);
    }

    public EngineSettings withMemoryLimit(long bytes) {
        return new EngineSettings(crew, marking, pacing, bytes, observer);
    }

    /** Checks the whole heap after each phase, which is slow. */
    public EngineSettings withVerification() {
        return withObserver(Verifier::new);
    }

    public EngineSettings withObserver(Function<CollectedHeap, CycleObserver> other) {
        return new EngineSettings(crew, marking, pacing, memoryLimitBytes, other);
    }
}
