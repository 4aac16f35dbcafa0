package io.shadowheap.engine.cycle;

import io.shadowheap.engine.analysis.Analyst;
import io.shadowheap.engine.work.Crew;

/** Decides which markings of one heap are analysed, and hands those to the run's analyst. */
record Analyses(RunState run, Origin origin, CollectedHeap heap, Crew crew) {
    /** Of the markings that an exact stream did not ask for, one is analysed in so much of its time. */
    private static final long INTERVAL_MICROS = 10_000_000;

    /** Call while the heap is still as the marking left it. */
    void addIfDue(CycleDraft draft) {
        boolean due = switch (draft.cause) {
            case WALK, DUMP, REQUESTED, END_OF_RUN -> true;
            default -> origin == Origin.ALLOCATED && run.analyst().isOlderThan(INTERVAL_MICROS, run.micros());
        };
        if (due && draft.heap.liveBytes() != null) {
            var marked = new Analyst.Marked(
                    source(),
                    heap.objects(),
                    heap.roots(),
                    heap.lastMarking(),
                    run.ledger(),
                    run.samples().foundSites(),
                    crew);
            long micros = origin == Origin.ALLOCATED ? run.micros() : draft.startMicros;
            draft.analysis = run.analyst().analyse(marked, run.reporter().cycles() + 1, micros);
        }
    }

    private Analyst.Source source() {
        return switch (origin) {
            case FOUND -> Analyst.Source.WALK;
            case PLACED -> Analyst.Source.DUMP;
            default -> Analyst.Source.EXACT;
        };
    }
}
