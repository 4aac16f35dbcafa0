package io.shadowheap.bench.agent;

import io.shadowheap.bench.Benchmark;
import io.shadowheap.bench.Workbench;
import io.shadowheap.bench.workloads.Workload;
import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.whatif.Evidence;
import io.shadowheap.engine.whatif.EvidenceCollector;
import io.shadowheap.engine.whatif.Question;
import io.shadowheap.events.frame.FrameFile;
import io.shadowheap.events.frame.FrameReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Records each workload once under the agent, predicts six other settings from that, and then does the same work under each of
 * them with no agent. With the property {@code bench.keep}, the recordings and logs go to that folder and are used again.
 */
public final class WhatIfBenchmark implements Benchmark {
    private static final int YOUNG_MEGABYTES = 96;

    /** Each allocates 5 to 10 GB. */
    private static final Map<String, Long> OPERATIONS =
            Map.of("h2", 600_000L, "lucene", 20_000L, "recent", 2_000_000L, "spring", 240_000L, "phases", 2_700_000L);

    /** JFR reports a collection about a second late. */
    private static final long LAST_REPORTS_MILLIS = 1500;

    private record Case(String flag, Question question) {
        static Case young(int megabytes) {
            return new Case(
                    "-Xmn" + megabytes + "m", new Question((long) megabytes << 20, null, null, null, null, null));
        }

        static Case goal(int millis) {
            return new Case(
                    "-XX:MaxGCPauseMillis=" + millis, new Question(null, null, (double) millis, null, null, null));
        }
    }

    private static final List<Case> CASES = List.of(
            Case.young(YOUNG_MEGABYTES / 4),
            Case.young(YOUNG_MEGABYTES / 2),
            Case.young(YOUNG_MEGABYTES * 2),
            Case.young(YOUNG_MEGABYTES * 4),
            Case.goal(10),
            Case.goal(50));

    @Override
    public String name() {
        return "whatif";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        Path folder = Files.createDirectories(
                Path.of(Subject.chosen("keep", bench.scratch().toString()).get(0)));
        var score = new WhatIfScore();
        for (Path jdk : Subject.jdks()) {
            for (String workload : Subject.chosen("workloads", "h2,lucene,recent,spring,phases")) {
                String name = workload + ", " + Subject.label(jdk);
                String stem = name.replaceAll("\\W+", "-");
                Path frames = folder.resolve(stem + ".frames");
                if (!Files.exists(frames)) {
                    work(
                            bench,
                            jdk,
                            workload,
                            LAST_REPORTS_MILLIS,
                            Case.young(YOUNG_MEGABYTES).flag,
                            Subject.agent(bench, "file=" + frames + ",walk=1s"));
                }
                Evidence evidence = evidence(frames);
                for (Case each : CASES) {
                    Path log = folder.resolve(stem + each.flag.replaceAll("\\W+", "-") + ".log");
                    if (!Files.exists(log)) {
                        work(bench, jdk, workload, 0, each.flag, "-Xlog:async", "-Xlog:gc,gc+phases=debug:file=" + log);
                    }
                    score.add(name + ", " + each.flag, evidence, each.question, WhatIfScore.Truth.of(log));
                }
            }
        }
        score.report(bench);
    }

    private static void work(Workbench bench, Path jdk, String workload, long lingerMillis, String... flags)
            throws Exception {
        long operations = OPERATIONS.getOrDefault(workload, 0L);
        List<String> all = new ArrayList<>(List.of(flags));
        all.add("-D" + Workload.LIMIT + "=" + operations);
        try (var subject = new Subject(bench, jdk, workload, all, null)) {
            if (workload.equals(Subject.SERVER)) {
                subject.load().stopAfter(operations);
            }
            while (subject.operations() < operations) {
                Thread.sleep(100);
            }
            Thread.sleep(lingerMillis);
        }
    }

    private static Evidence evidence(Path frames) throws IOException {
        var collector = new EvidenceCollector();
        var reader = new FrameReader();
        try (var engine = new Engine(EngineSettings.defaults(), collector);
                InputStream in = Files.newInputStream(frames)) {
            for (byte[] frame = FrameFile.read(in); frame != null; frame = FrameFile.read(in)) {
                reader.read(frame, engine);
            }
        }
        return collector.evidence();
    }
}
