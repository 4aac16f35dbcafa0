package io.shadowheap.engine.report;

import io.shadowheap.events.Event;
import java.util.List;

/** Receives a run's results, on the thread that feeds the engine. */
public interface ReportSink {
    void cycle(CycleReport report);

    /** Follows the report of the marking that it is about. A marking of a heap that has not changed has none. */
    default void analysis(HeapAnalysis analysis) {}

    /** Replaces the one before: after each analysis, and when growth outside the heap begins, goes on or ends. */
    default void verdict(Verdict verdict) {}

    /**
     * An accepted event that is history in itself: the run's start and end, the JVM's description, collections and
     * regions, old objects, heartbeats, ends of walks, starts of dumps, gaps and notices.
     *
     * @param micros the stream's time
     */
    default void observed(long micros, Event event) {}

    /**
     * The sites' totals so far, replacing earlier ones: at markings, at intervals and at the end of the run.
     *
     * @param cycleNo the last completed cycle, or 0
     */
    default void sites(long cycleNo, List<SiteStats> sites) {}
}
