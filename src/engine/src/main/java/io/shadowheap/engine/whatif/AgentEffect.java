package io.shadowheap.engine.whatif;

import io.shadowheap.events.Heartbeat;
import io.shadowheap.events.JvmCollection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the agent added to a run's allocation, survivors and pauses. Predictions are for the JVM without it. */
final class AgentEffect {
    /** Hooks keep the JIT from leaving out some allocations. Measured: 2 to 8% in a JVM's first seconds, and less later. */
    private static final double HOOKED_ALLOCATION = 1.04;

    /** What the JDK keeps on the agent's behalf, such as JFR's metadata, which the agent cannot tell from the application's. */
    private static final long JDK_KEPT_BYTES = 5 << 20;

    /** Of what the agent allocates, the share that is still in its queues when a collection comes. */
    private static final double QUEUED_SHARE = 0.3;

    private final boolean hooked;
    private final double allocatedShare;
    private final double keptBytes;

    AgentEffect(Evidence evidence) {
        hooked = evidence.hasSamples();
        double all = gain(evidence.heartbeats(), Heartbeat::allocatedBytes);
        double own = gain(evidence.heartbeats(), Heartbeat::agentAllocatedBytes);
        allocatedShare = own > 0 && own < all ? own / all : 0;
        keptBytes = jdkKeptBytes()
                + evidence.walks().stream()
                        .mapToLong(walk -> Objects.requireNonNullElse(walk.end().agentHeapBytes(), 0L))
                        .max()
                        .orElse(0);
    }

    private static double gain(List<Heartbeat> heartbeats, Function<Heartbeat, @Nullable Long> total) {
        Long first = heartbeats.isEmpty() ? null : total.apply(heartbeats.get(0));
        Long last = heartbeats.isEmpty() ? null : total.apply(heartbeats.get(heartbeats.size() - 1));
        return first == null || last == null ? 0 : last - first;
    }

    boolean wasThere() {
        return allocatedShare > 0;
    }

    /** Our markings count these as the application's. */
    long jdkKeptBytes() {
        return wasThere() ? JDK_KEPT_BYTES : 0;
    }

    /** Of each eden, what the application would have allocated by itself. */
    double applicationShare() {
        return (1 - allocatedShare) / (hooked && wasThere() ? HOOKED_ALLOCATION : 1);
    }

    /** The weak references that a young collection meets are mostly the agent's samples. */
    double millisOf(JvmCollection collection) {
        return collection.phases().stream()
                .filter(phase -> hooked && phase.depth() == 1 && phase.name().contains("WeakReferences"))
                .mapToDouble(JvmCollection.Phase::millis)
                .sum();
    }

    /** What the agent keeps, it makes as it starts, so that is among what lasted of the first cohorts. */
    void removeFrom(List<Cohort> cohorts, double startedClock) {
        for (Cohort cohort : cohorts) {
            double first = cohort.survivingBytes.getDouble(0);
            double second = cohort.steps() > 1 ? cohort.survivingBytes.getDouble(1) : 0;
            double queued = Math.min(first / 2, QUEUED_SHARE * allocatedShare * cohort.bytes() / applicationShare());
            cohort.survivingBytes.set(0, Math.max(second, first - queued));
        }
        List<Cohort> early =
                cohorts.stream().filter(cohort -> cohort.from < startedClock).toList();
        double share = Math.min(
                0.95,
                keptBytes
                        / Math.max(
                                1,
                                early.stream()
                                        .mapToDouble(Cohort::lastSurviving)
                                        .sum()));
        for (Cohort cohort : early) {
            double own = share * cohort.lastSurviving();
            for (int step = 0; step < cohort.steps(); step++) {
                cohort.survivingBytes.set(step, cohort.survivingBytes.getDouble(step) - own);
            }
        }
    }
}
