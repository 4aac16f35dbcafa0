package io.shadowheap.bench.agent;

import io.shadowheap.bench.Benchmark;
import io.shadowheap.bench.Workbench;
import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.EvacuationStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The bytes that the engine predicted to survive eden, summed over a live run, beside what the JVM's log then showed. */
public final class PredictorBenchmark implements Benchmark {
    private static final Pattern EDEN_SURVIVORS = Pattern.compile("GC\\((\\d+)\\) - age +1: +(\\d+) bytes");

    @Override
    public String name() {
        return "predictor";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        for (Path jdk : Subject.jdks()) {
            for (String workload : Subject.chosen("workloads", "h2,lucene,allocation")) {
                measure(bench, jdk, workload);
            }
        }
    }

    private static void measure(Workbench bench, Path jdk, String workload) throws Exception {
        Path log = Files.createTempFile(bench.scratch(), "gc", ".log");
        var cycles = new ArrayList<CycleReport>();
        try (var run = new Observed(bench);
                var engine = new Engine(EngineSettings.defaults(), cycles::add)) {
            // The log's age table holds all of eden's survivors only if the survivor space does not overflow.
            List<String> flags =
                    List.of("-Xmn160m", "-XX:SurvivorRatio=2", "-Xlog:gc+age=trace:file=" + log, run.agent(""));
            try (var subject = new Subject(bench, jdk, workload, flags, null)) {
                subject.operations();
                Thread.sleep(Long.parseLong(Subject.chosen("seconds", "30").get(0)) * 1000);
                run.catchUp();
            }
            run.replay(engine);
        }

        Map<Long, Long> loggedById = edenSurvivorsById(log);
        long predicted = 0;
        long logged = 0;
        int count = 0;
        for (CycleReport cycle : cycles) {
            EvacuationStats young = cycle.evacuation();
            if (young != null && young.predictedSurvivingBytes() != null) {
                predicted += young.predictedSurvivingBytes();
                logged += loggedById.getOrDefault(cycle.jvmCollectionId(), 0L);
                count++;
            }
        }
        String what = workload + ", " + Subject.label(jdk) + ", " + count + " GCs: predicted, beside log";
        bench.higherIsBetter(what, predicted / 1e6, logged / 1e6, "MB");
    }

    private static Map<Long, Long> edenSurvivorsById(Path log) throws IOException {
        return EDEN_SURVIVORS
                .matcher(Files.readString(log))
                .results()
                .collect(Collectors.toMap(row -> Long.valueOf(row.group(1)), row -> Long.valueOf(row.group(2))));
    }
}
