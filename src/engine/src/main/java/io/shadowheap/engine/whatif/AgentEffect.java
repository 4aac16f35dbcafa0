package io.shadowheap.engine.whatif;

import io.shadowheap.events.Heartbeat;
import io.shadowheap.events.JvmCollection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the agent added to a run's allocation, survivors and pauses. Predictions are for the JVM without it. */
final class AgentEffect {
    /** Hooks keep the JIT from leaving out some allocations. In a JVM's first seconds they mostly add about this, and at times a fifth. */
    private static final double HOOKED_ALLOCATION = 1.04;

    /** What the JDK keeps on the agent's behalf, such as JFR's metadata, which the agent cannot tell from the application's. */
    private static final long JDK_KEPT_BYTES = 5 << 20;

    /** Of what the agent allocates, the share that is still in its queues when a collection comes. */
    private static final double QUEUED_SHARE = 0.3;

    private static final double MAX_OWN_SHARE = 0.95;

    private final boolean hooked;
    private final @Nullable Line allByMicros;
    private final @Nullable Line ownByMicros;
    private final double keptBytes;

    AgentEffect(Evidence evidence) {
        hooked = evidence.hasSamples();
        List<Evidence.Beat> beats = evidence.heartbeats().stream()
                .filter(beat -> beat.figures().allocatedBytes() != null
                        && beat.figures().agentAllocatedBytes() != null)
                .toList();
        allByMicros = line(beats, Heartbeat::allocatedBytes);
        ownByMicros = line(beats, Heartbeat::agentAllocatedBytes);
        keptBytes = jdkKeptBytes()
                + evidence.walks().stream()
                        .mapToLong(walk -> Objects.requireNonNullElse(walk.end().agentHeapBytes(), 0L))
                        .max()
                        .orElse(0);
    }

    private static @Nullable Line line(List<Evidence.Beat> beats, Function<Heartbeat, @Nullable Long> total) {
        return beats.isEmpty()
                ? null
                : Line.through(
                        beats, Evidence.Beat::micros, beat -> Objects.requireNonNull(total.apply(beat.figures())));
    }

    boolean wasThere() {
        return ownByMicros != null;
    }

    /** Our markings count these as the application's. */
    long jdkKeptBytes() {
        return wasThere() ? JDK_KEPT_BYTES : 0;
    }

    /** Of the eden that was collected then, what the application would have allocated by itself. */
    double applicationShare(long fromMicros, long toMicros) {
        return (1 - ownShare(fromMicros, toMicros)) / (hooked && wasThere() ? HOOKED_ALLOCATION : 1);
    }

    private double ownShare(double fromMicros, double toMicros) {
        if (allByMicros == null || ownByMicros == null) {
            return 0;
        }
        double own = ownByMicros.at(toMicros) - ownByMicros.at(fromMicros);
        return Math.max(
                0, Math.min(MAX_OWN_SHARE, own / Math.max(1, allByMicros.at(toMicros) - allByMicros.at(fromMicros))));
    }

    /** The weak references that a young collection meets are mostly the agent's samples. */
    double millisOf(JvmCollection collection) {
        return collection.phases().stream()
                .filter(phase -> hooked && phase.depth() == 1 && phase.name().contains("WeakReferences"))
                .mapToDouble(JvmCollection.Phase::millis)
                .sum();
    }

    /** What the agent keeps, it makes as it starts, so that is among what lasted of the first cohorts. */
    void removeFrom(List<Cohort> cohorts, double startedClock, long startedMicros) {
        double share = ownShare(startedMicros, Long.MAX_VALUE);
        double queuedPerByte = QUEUED_SHARE * share / (1 - share);
        for (Cohort cohort : cohorts) {
            double first = cohort.survivingBytes.getDouble(0);
            double second = cohort.steps() > 1 ? cohort.survivingBytes.getDouble(1) : 0;
            double queued = Math.min(first / 2, queuedPerByte * cohort.bytes());
            cohort.survivingBytes.set(0, Math.max(second, first - queued));
        }
        List<Cohort> early =
                cohorts.stream().filter(cohort -> cohort.from < startedClock).toList();
        double ownPart = Math.min(
                0.95,
                keptBytes
                        / Math.max(
                                1,
                                early.stream()
                                        .mapToDouble(Cohort::lastSurviving)
                                        .sum()));
        for (Cohort cohort : early) {
            double own = ownPart * cohort.lastSurviving();
            for (int step = 0; step < cohort.steps(); step++) {
                cohort.survivingBytes.set(step, cohort.survivingBytes.getDouble(step) - own);
            }
        }
    }
}
