package io.shadowheap.bench.agent;

import io.shadowheap.bench.Benchmark;
import io.shadowheap.bench.Workbench;
import io.shadowheap.embedded.DataDirectory;
import io.shadowheap.embedded.EmbeddedKafka;
import io.shadowheap.events.frame.FrameHeader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;

/**
 * Throughput and latency with the agent, beside none. Both JVMs run at once, each on one core, and they swap cores every
 * second, so that the machine's noise falls on both alike. One busy core is also the agent's worst case: all of its work
 * is taken from the application. The mode {@code none} compares two JVMs without it, and so shows the method's error.
 * Needs Linux and {@code taskset}.
 */
public final class OverheadBenchmark implements Benchmark {
    /** The JVM cuts threads' names to 15 letters. */
    private static final List<String> AGENT_THREADS = List.of("shadowheap", "kafka-producer", "JFR");

    private static final double LATENCY_LOAD = 0.3;
    private static final int LEAST_WARM_UP_SECONDS = 16;

    /** The agent takes its needless hooks out in a JVM's first minute, and the JIT then starts over on their methods. */
    private static final int HOOKED_WARM_UP_SECONDS = 40;

    private static final double IDLE_JIT_SHARE = 0.03;

    private record Reading(long operations, double cpuSeconds, long agentNanos, long jitNanos) {
        static Reading of(Subject subject) throws IOException, InterruptedException {
            return new Reading(
                    subject.operations(),
                    subject.cpuSeconds(),
                    subject.cpuNanos(AGENT_THREADS),
                    subject.cpuNanos(Subject.COMPILERS));
        }

        Reading since(Reading earlier) {
            return new Reading(
                    operations - earlier.operations,
                    cpuSeconds - earlier.cpuSeconds,
                    agentNanos - earlier.agentNanos,
                    jitNanos - earlier.jitNanos);
        }

        /** By the whole process's CPU time, which is the wall time on a core that nothing else wants. */
        double rate() {
            return operations / cpuSeconds;
        }
    }

    @Override
    public String name() {
        return "agent-overhead";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        try (var data = DataDirectory.lock(bench.scratch().resolve("overhead"));
                var kafka = EmbeddedKafka.start(data, 0)) {
            try (var admin = Admin.create(Map.of("bootstrap.servers", kafka.address()))) {
                admin.createTopics(List.of(new NewTopic(FrameHeader.TOPIC, 1, (short) 1)))
                        .all()
                        .get();
            }
            for (Path jdk : Subject.jdks()) {
                for (String workload : Subject.workloads()) {
                    for (String mode : Subject.chosen("modes", "graph,unhooked,watch,none")) {
                        String agent = Subject.agent(
                                bench,
                                "kafka=" + kafka.address()
                                        + (mode.equals("unhooked") ? ",hooks=off" : ",mode=" + mode));
                        compare(bench, jdk, workload, mode, mode.equals("none") ? List.of() : List.of(agent));
                    }
                }
            }
        }
    }

    private static void compare(Workbench bench, Path jdk, String workload, String mode, List<String> flags)
            throws Exception {
        List<String> seconds = Subject.chosen("seconds", "180,40");
        int measured = Integer.parseInt(seconds.get(1));
        String what = workload + ", " + mode + ", " + Subject.label(jdk);
        try (var with = new Subject(bench, jdk, workload, flags, 0);
                var without = new Subject(bench, jdk, workload, List.of(), 1)) {
            warmUp(
                    with,
                    without,
                    mode.equals("graph") ? HOOKED_WARM_UP_SECONDS : LEAST_WARM_UP_SECONDS,
                    Integer.parseInt(seconds.get(0)));
            bench.lowerIsBetter(
                    what + ": JIT until warm",
                    with.cpuNanos(Subject.COMPILERS) / 1e9,
                    without.cpuNanos(Subject.COMPILERS) / 1e9,
                    "s");
            with.favourNone();
            without.favourNone();
            Reading withBefore = Reading.of(with);
            Reading withoutBefore = Reading.of(without);
            double elapsed = alternate(with, without, measured);
            Reading ours = Reading.of(with).since(withBefore);
            Reading theirs = Reading.of(without).since(withoutBefore);
            bench.higherIsBetter(what + ": beside no agent", ours.rate(), theirs.rate(), "op/s");
            double plainRate = theirs.operations / elapsed;
            bench.lowerIsBetter(
                    what + ": JIT meanwhile", ours.jitNanos / elapsed / 1e7, theirs.jitNanos / elapsed / 1e7, "%");
            if (!flags.isEmpty()) {
                double percent = ours.agentNanos / elapsed / 1e7;
                bench.lowerIsBetter(what + ": its threads, beside budget", percent, mode.equals("watch") ? 1 : 5, "%");
            }
            if (workload.equals(Subject.SERVER) && !mode.equals("watch")) {
                with.load().setRate(plainRate * LATENCY_LOAD);
                without.load().setRate(plainRate * LATENCY_LOAD);
                alternate(with, without, measured);
                bench.lowerIsBetter(what + ": 99th percentile", percentile99(with), percentile99(without), "ms");
            }
        }
    }

    /** Until the JIT is all but idle in both. */
    private static void warmUp(Subject a, Subject b, int leastSeconds, int maxSeconds) throws Exception {
        for (Subject subject : List.of(a, b)) {
            subject.operations();
            subject.favourCompilers();
        }
        long compiledNanos = 0;
        for (int second = 0; second < maxSeconds; second += 4) {
            double seconds = alternate(a, b, 4);
            long before = compiledNanos;
            compiledNanos = a.cpuNanos(Subject.COMPILERS) + b.cpuNanos(Subject.COMPILERS);
            if (second >= leastSeconds && (compiledNanos - before) / 1e9 < IDLE_JIT_SHARE * seconds) {
                return;
            }
        }
        System.err.println("The JIT is still busy; give the warm-up more seconds.");
    }

    /** Returns the seconds that it really took. */
    private static double alternate(Subject a, Subject b, int seconds) throws Exception {
        long start = System.nanoTime();
        for (int second = 0; second < seconds; second++) {
            a.moveTo(second % 2);
            b.moveTo(1 - second % 2);
            Thread.sleep(1000);
        }
        return (System.nanoTime() - start) / 1e9;
    }

    private static double percentile99(Subject server) {
        List<Long> sorted = server.load().takeLatenciesNanos();
        return sorted.get(sorted.size() * 99 / 100) / 1e6;
    }
}
