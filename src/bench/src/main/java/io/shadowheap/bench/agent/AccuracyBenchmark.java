package io.shadowheap.bench.agent;

import io.shadowheap.bench.Benchmark;
import io.shadowheap.bench.Workbench;
import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.events.RunEnded;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The engine's live bytes from the agent's walks, and surviving bytes from its samples, beside the JVM's own figures. */
public final class AccuracyBenchmark implements Benchmark {

    private static final String QUIET = "cache 4000000";

    /** With a survivor space that does not overflow, the JVM's age table holds all that survived eden. */
    private static final List<String> ROOMY_SURVIVORS = List.of("-Xmn400m", "-XX:SurvivorRatio=2");

    @Override
    public String name() {
        return "agent-accuracy";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        for (Path jdk : Subject.jdks()) {
            for (String workload : Subject.chosen("workloads", "quiet,moving,h2,lucene,spring,allocation")) {
                measure(bench, jdk, workload.equals("quiet") ? QUIET : workload);
            }
        }
    }

    private static void measure(Workbench bench, Path jdk, String workload) throws Exception {
        String what = workload + ", " + Subject.label(jdk);
        boolean allocates = !workload.equals(QUIET) && !workload.equals("moving");
        try (var run = new Observed(bench)) {
            List<String> flags = new ArrayList<>(ROOMY_SURVIVORS);
            flags.add(run.agent(""));
            long jvmBytes;
            try (var subject = new Subject(bench, jdk, workload, flags, null)) {
                subject.operations();
                subject.liveBytes();
                Thread.sleep(
                        allocates
                                ? Integer.parseInt(
                                                Subject.chosen("seconds", "40").get(0))
                                        * 1000L
                                : 0);
                run.awaitWalks(allocates ? 1 : 2);
                jvmBytes = subject.liveBytes();
            }
            CycleReport marking = lastMarking(run);
            long liveBytes = Objects.requireNonNull(marking.heap().liveBytes());
            long missedBytes = Objects.requireNonNull(marking.marking()).missedBytes();
            agreement(bench, what + ": live, beside histogram", liveBytes, jvmBytes - run.agentHeapBytes());
            if (workload.equals("moving")) {
                agreement(
                        bench,
                        what + ": with recently missed",
                        liveBytes + missedBytes,
                        jvmBytes - run.agentHeapBytes());
            }
            if (workload.equals(QUIET)) {
                try (var plain = new Subject(bench, jdk, workload, ROOMY_SURVIVORS, null)) {
                    plain.operations();
                    agreement(bench, what + ": beside one without the agent", liveBytes, plain.liveBytes());
                }
            }
            if (allocates) {
                var survivors = new EdenSurvivors();
                run.replay(survivors);
                agreement(
                        bench, what + ": survivors, beside age table", survivors.sampledBytes(), survivors.jvmBytes());
            }
        }
    }

    private static CycleReport lastMarking(Observed run) throws Exception {
        List<CycleReport> markings = new ArrayList<>();
        try (var engine = new Engine(EngineSettings.defaults(), cycle -> {
            if (cycle.marking() != null) {
                markings.add(cycle);
            }
        })) {
            run.replay(engine);
            engine.event(new RunEnded());
        }
        return markings.get(markings.size() - 1);
    }

    /** The ratio is ours to the JVM's, and best at 1. */
    private static void agreement(Workbench bench, String what, long ours, long jvms) {
        bench.higherIsBetter(what, ours / 1024.0, jvms / 1024.0, "KiB");
    }
}
