package io.shadowheap.bench.agent;

import io.shadowheap.bench.Benchmark;
import io.shadowheap.bench.Heaps;
import io.shadowheap.bench.Workbench;
import io.shadowheap.events.Heartbeat;
import io.shadowheap.events.WalkEnded;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** How fast a quiet heap is walked, and what the agent takes of memory meanwhile, beside the limits that we state. */
public final class WalkBenchmark implements Benchmark {
    private static final double MIB = 1 << 20;

    @Override
    public String name() {
        return "agent-walk";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        for (Path jdk : Subject.jdks()) {
            for (String shape : Subject.chosen("workloads", String.join(",", Heaps.SHAPES))) {
                measure(bench, jdk, shape, shape + " " + bench.millions().get(0) * 1_000_000);
            }
        }
    }

    private static void weighFirstWalk(Workbench bench, String what, Subject subject) throws Exception {
        Path dump = bench.scratch().resolve("walked.hprof");
        subject.jcmd("GC.heap_dump", dump.toString());
        try (var run = new Observed(bench)) {
            bench.shadowheap("attach", subject.pid(), "--agent", run.options("walk=1h"));
            run.awaitWalkNumber(1);
            bench.lowerIsBetter(
                    what + ": a first walk, beside the dump", run.bytes() / MIB, Files.size(dump) / MIB, "MiB");
        }
        Files.delete(dump);
    }

    private static void measure(Workbench bench, Path jdk, String shape, String workload) throws Exception {
        String what = shape + ", " + Subject.label(jdk);
        long plainBytes;
        try (var plain = new Subject(bench, jdk, workload, List.of(), null)) {
            plain.operations();
            plainBytes = plain.liveBytes();
            weighFirstWalk(bench, what, plain);
        }
        try (var run = new Observed(bench);
                var subject = new Subject(bench, jdk, workload, List.of(run.agent("walk=1ms")), null)) {
            subject.operations();
            run.awaitWalks(5);
            List<WalkEnded> walks = run.all(WalkEnded.class);
            List<WalkEnded> later = walks.subList(walks.size() - 3, walks.size());
            double rate = Workbench.median(later.stream()
                    .map(walk -> walk.objects() / walk.millis() / 1000)
                    .toList());
            bench.higherIsBetter(what + ": later walks, beside 10 M/s", rate, 10, "M/s");
            List<Heartbeat> heartbeats = run.all(Heartbeat.class);
            Long offHeapBytes = heartbeats.get(heartbeats.size() - 1).agentBytes();
            double perObject = (offHeapBytes == null ? Double.NaN : offHeapBytes)
                    / later.get(2).objects();
            bench.lowerIsBetter(what + ": off-heap an object, beside 24 B", perObject, 24, "B");
            // Walks follow one another at once, so this catches one in its course, stack and all.
            Thread.sleep((long) later.get(2).millis() / 3);
            bench.lowerIsBetter(what + ": heap, beside 32 MiB", (subject.liveBytes() - plainBytes) / MIB, 32, "MiB");
        }
    }
}
