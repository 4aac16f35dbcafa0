package io.shadowheap.service.leaks;

import io.shadowheap.service.history.Analyses;
import io.shadowheap.service.history.Run;
import io.shadowheap.service.http.Problem;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The moment that a request is about: the last analysed marking up to a cycle, or else the latest. */
public class AsOf {
    @RestQuery
    @Nullable
    String cycle;

    Optional<Long> analysedCycle(Run run) {
        return Analyses.lastUpTo(run.id, cycleNo(run));
    }

    long cycleNo(Run run) {
        if (cycle == null) {
            return Long.MAX_VALUE;
        }
        long cycleNo = Problem.number("cycle", cycle, 1, Long.MAX_VALUE);
        if (cycleNo > run.cycles) {
            throw Problem.notFound("there is no cycle " + cycle + "; the run has " + run.cycles);
        }
        return cycleNo;
    }

    /** Empty if nothing had been analysed by then. */
    Optional<Analyses.Details> details(Run run) {
        Optional<Analyses.Details> details = Analyses.details(run.id, cycleNo(run));
        if (details.isEmpty()) {
            refuseIfReplaced(run);
        }
        return details;
    }

    void refuseIfReplaced(Run run) {
        if (cycle != null && analysedCycle(run).isPresent()) {
            throw Problem.notFound(
                    "this is kept only for dumps and for a run's latest marking, not for cycle " + cycle);
        }
    }
}
