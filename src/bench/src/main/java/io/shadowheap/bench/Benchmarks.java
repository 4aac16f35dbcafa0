package io.shadowheap.bench;

import io.shadowheap.bench.agent.AccuracyBenchmark;
import io.shadowheap.bench.agent.OverheadBenchmark;
import io.shadowheap.bench.agent.PredictorBenchmark;
import io.shadowheap.bench.agent.WalkBenchmark;
import io.shadowheap.bench.agent.WhatIfBenchmark;
import io.shadowheap.bench.analysis.DominatorBenchmark;
import io.shadowheap.bench.engine.CardBenchmark;
import io.shadowheap.bench.engine.MarkingBenchmark;
import io.shadowheap.bench.engine.ScaleBenchmark;
import io.shadowheap.bench.formats.DumpReadingBenchmark;
import io.shadowheap.bench.service.DashboardBenchmark;
import io.shadowheap.bench.service.HistoryBenchmark;
import io.shadowheap.bench.service.IngestBenchmark;
import io.shadowheap.bench.service.SoakBenchmark;
import java.util.List;

/** Runs the benchmarks one after another, and prints a table of ratios. */
public final class Benchmarks {
    private static final List<Benchmark> ALL = List.of(
            // One to a line, in the order of the table.
            new MarkingBenchmark(),
            new DumpReadingBenchmark(),
            new DominatorBenchmark(),
            new CardBenchmark(),
            new ScaleBenchmark(),
            new IngestBenchmark(),
            new DashboardBenchmark(),
            new HistoryBenchmark(),
            new WalkBenchmark(),
            new AccuracyBenchmark(),
            new PredictorBenchmark(),
            new OverheadBenchmark(),
            new WhatIfBenchmark(),
            new SoakBenchmark());

    private Benchmarks() {}

    public static void main(String[] args) throws Exception {
        String only = System.getProperty("bench.only", "");
        List<String> known = ALL.stream().map(Benchmark::name).toList();
        List<String> chosen = only.isBlank() ? known : List.of(only.split(","));
        if (!known.containsAll(chosen)) {
            System.err.println("The benchmarks are: " + String.join(", ", known));
            System.exit(2);
        }
        try (var bench = new Workbench()) {
            for (Benchmark benchmark : ALL) {
                if (chosen.contains(benchmark.name())) {
                    System.err.println("Running " + benchmark.name());
                    benchmark.run(bench);
                }
            }
            System.out.println(bench.table());
        }
    }
}
