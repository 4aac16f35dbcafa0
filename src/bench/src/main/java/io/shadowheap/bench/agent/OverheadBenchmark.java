package io.shadowheap.bench.agent;

import io.shadowheap.bench.Benchmark;
import io.shadowheap.bench.Workbench;
import io.shadowheap.embedded.DataDirectory;
import io.shadowheap.embedded.EmbeddedKafka;
import io.shadowheap.events.frame.FrameHeader;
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
    private static final String[] AGENT_THREADS = {"shadowheap", "kafka-producer", "JFR"};

    private static final double LATENCY_LOAD = 0.3;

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
                    for (String mode : Subject.chosen("modes", "graph,watch,none")) {
                        String agent = Subject.agent(bench, "kafka=" + kafka.address() + ",mode=" + mode);
                        compare(bench, jdk, workload, mode, mode.equals("none") ? List.of() : List.of(agent));
                    }
                }
            }
        }
    }

    private static void compare(Workbench bench, Path jdk, String workload, String mode, List<String> flags)
            throws Exception {
        List<String> seconds = Subject.chosen("seconds", "40,40");
        int measured = Integer.parseInt(seconds.get(1));
        String what = workload + ", " + mode + ", " + Subject.label(jdk);
        try (var with = new Subject(bench, jdk, workload, flags, 0);
                var without = new Subject(bench, jdk, workload, List.of(), 1)) {
            with.operations();
            without.operations();
            alternate(with, without, Integer.parseInt(seconds.get(0)));
            long[] before = {with.operations(), without.operations(), with.cpuNanos(AGENT_THREADS)};
            double elapsed = alternate(with, without, measured);
            double plainRate = (without.operations() - before[1]) / elapsed;
            bench.higherIsBetter(
                    what + ": beside no agent", (with.operations() - before[0]) / elapsed, plainRate, "op/s");
            if (!flags.isEmpty()) {
                double percent = (with.cpuNanos(AGENT_THREADS) - before[2]) / elapsed / 1e7;
                bench.lowerIsBetter(what + ": its threads, beside budget", percent, mode.equals("graph") ? 5 : 1, "%");
            }
            if (workload.equals(Subject.SERVER) && !mode.equals("watch")) {
                with.load().setRate(plainRate * LATENCY_LOAD);
                without.load().setRate(plainRate * LATENCY_LOAD);
                alternate(with, without, measured);
                bench.lowerIsBetter(what + ": 99th percentile", percentile99(with), percentile99(without), "ms");
            }
        }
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
