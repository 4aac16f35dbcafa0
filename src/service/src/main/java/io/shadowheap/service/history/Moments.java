package io.shadowheap.service.history;

import io.shadowheap.engine.compare.CollectionProfile;
import io.shadowheap.engine.compare.Moment;
import io.shadowheap.engine.report.CycleReport;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds one side of a comparison from a run's history. */
public final class Moments {
    private static final int LAST_COLLECTIONS = 5000;

    private Moments() {}

    /** @param cycle a marking's number, or null for the run as it is now */
    public static Moment of(Run run, @Nullable String cycle) {
        Optional<CycleReport> marking = CycleResource.marking(run, cycle, "regions")
                .filter(report -> report.heap().liveBytes() != null);
        long untilMicros = cycle == null
                ? Long.MAX_VALUE
                : marking.map(CycleReport::endMicros).orElse(Long.MAX_VALUE);
        var collections = new CollectionProfile.Builder();
        Observations.latest(Observations.COLLECTIONS, run.id, new TimeRange.Micros(0, untilMicros), LAST_COLLECTIONS)
                .forEach(stored -> collections.add(stored.event()));
        return new Moment(
                run.name + (cycle == null ? "" : "@" + cycle),
                marking.map(report -> report.heap().liveBytes()).orElse(null),
                marking.map(CycleReport::classes).orElse(List.of()),
                marking.flatMap(report -> Analyses.lastUpTo(run.id, report.cycleNo()))
                        .map(cycleNo -> Analyses.outline(run.id, cycleNo).holders())
                        .orElse(List.of()),
                Summaries.jvm(run),
                collections.build());
    }
}
