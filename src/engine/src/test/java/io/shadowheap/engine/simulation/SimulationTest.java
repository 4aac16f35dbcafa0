package io.shadowheap.engine.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.engine.RestartingEngine;
import io.shadowheap.engine.mark.Tracer;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.WorkerStats;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
    private static final int OPERATIONS = 1500;
    private static final int FIRST_SEED = Integer.getInteger("simulation.first", 0);
    private static final int SEEDS = Integer.getInteger("simulation.seeds", 300);

    @Test
    void steppedWorkersAgreeWithTheNaiveModel() {
        var seen = new TreeSet<String>();
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            note(run(seed, 0), seen);
        }

        // A simulation that never gets to a mechanism proves nothing about it.
        assertThat(seen)
                .contains(
                        "young",
                        "mixed",
                        "mark",
                        "full",
                        "eden-full",
                        "occupancy",
                        "interval",
                        "heap-exhausted",
                        "young during marking",
                        "abort",
                        "overflow forced in CONCURRENT",
                        "overflow forced in REMARK",
                        "overflow of the stack itself",
                        "hundreds of live objects",
                        "spill",
                        "steal",
                        "buffers",
                        "yield",
                        "regions freed",
                        "cards dropped",
                        "soft enqueued",
                        "weak enqueued",
                        "final enqueued",
                        "phantom enqueued",
                        "weak root cleared");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void realThreadsAgreeWithTheNaiveModelAndWithSteppedWorkers(int threads) {
        for (int seed = 0; seed < 12; seed++) {
            assertThat(run(seed, threads).reports.withoutTimings())
                    .as("seed %d", seed)
                    .isEqualTo(run(seed, 0).reports.withoutTimings());
        }
    }

    @Test
    void checkpointsChangeNothing() {
        for (int seed = 0; seed < 25; seed++) {
            assertThat(run(seed, 0, 50 + seed).reports.withoutTimings())
                    .as("seed %d", seed)
                    .isEqualTo(run(seed, 0).reports.withoutTimings());
        }
    }

    private static Simulation run(int seed, int threads) {
        return run(seed, threads, RestartingEngine.NEVER);
    }

    private static Simulation run(int seed, int threads, int restartPeriod) {
        try {
            return new Simulation(seed, threads, restartPeriod).run(OPERATIONS);
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("seed " + seed + " with " + threads + " threads: " + e, e);
        }
    }

    private static void note(Simulation simulation, Set<String> seen) {
        int forced = 0;
        for (Tracer.Phase phase : Tracer.Phase.values()) {
            forced += simulation.forcedOverflows[phase.ordinal()].get();
            noteIf(simulation.forcedOverflows[phase.ordinal()].get() > 0, "overflow forced in " + phase, seen);
        }
        for (CycleReport cycle : simulation.reports.cycles) {
            seen.addAll(List.of(cycle.kind(), cycle.cause()));
            noteIf(cycle.duringMarking(), "young during marking", seen);
            cycle.references().forEach(row -> noteIf(row.enqueued() > 0, row.type() + " enqueued", seen));
            cycle.roots().forEach(row -> noteIf(row.cleared() > 0, "weak root cleared", seen));
            for (WorkerStats worker : cycle.workers()) {
                noteIf(worker.sharedPushes() > 0, "spill", seen);
                noteIf(worker.steals() > 0, "steal", seen);
                noteIf(worker.buffersDrained() > 0, "buffers", seen);
                noteIf(worker.stepsYielded() > 0, "yield", seen);
                noteIf(worker.stepsAborted() > 0, "abort", seen);
            }
            if (cycle.marking() != null) {
                noteIf(cycle.heap().liveObjects() > 300, "hundreds of live objects", seen);
                noteIf(cycle.marking().overflows() > forced, "overflow of the stack itself", seen);
                noteIf(cycle.marking().freedRegions() > 0, "regions freed", seen);
                noteIf(cycle.marking().droppedCards() > 0, "cards dropped", seen);
            }
        }
    }

    private static void noteIf(boolean happened, String what, Set<String> seen) {
        if (happened) {
            seen.add(what);
        }
    }
}
