package io.shadowheap.engine.cycle;

import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.mark.Tracer;
import java.util.List;

/** Looks at a heap between phases, while no worker runs. */
public interface CycleObserver {
    CycleObserver NONE = new CycleObserver() {};

    default void beforeEvacuation(List<Region> collected) {}

    /** Also after the compaction of a full cycle. */
    default void afterEvacuation() {}

    default void markingStarted(Tracer tracer, List<Region> rootRegions) {}

    /** References are settled, and nothing is freed yet. */
    default void afterRemark(Tracer tracer, Census census, boolean traced) {}

    default void afterCleanup() {}

    default void afterMarking() {}
}
