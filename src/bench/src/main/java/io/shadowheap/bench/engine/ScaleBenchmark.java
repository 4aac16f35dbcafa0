package io.shadowheap.bench.engine;

import io.shadowheap.bench.Benchmark;
import io.shadowheap.bench.Heaps;
import io.shadowheap.bench.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Whether time and memory follow the live set: for extreme shapes, for a long run, and beside the observed heap. */
public final class ScaleBenchmark implements Benchmark {
    private static final int LARGE_MILLIONS = 50;
    private static final int TENTH = LARGE_MILLIONS / 10;

    @Override
    public String name() {
        return "scale";
    }

    @Override
    public void run(Workbench bench) throws IOException, InterruptedException {
        for (String shape : List.of("list", "array")) {
            double large = bench.numbers(LARGE_MILLIONS, ExtremeShape.class, shape, LARGE_MILLIONS)
                    .get(0);
            double tenth =
                    bench.numbers(TENTH, ExtremeShape.class, shape, TENTH).get(0);
            bench.lowerIsBetter("Marking one " + shape + " of 50M, beside ten times 5M", large, 10 * tenth, "ms");
        }

        List<Double> held = bench.numbers(1, LongRun.class, 1_000_000_000);
        bench.lowerIsBetter(
                "Peak memory in the last 100M of 1,000M events, beside the first", held.get(1), held.get(0), "MB");

        for (int millions : bench.millions()) {
            Path dump = bench.scratch().resolve("scale.hprof");
            Heaps.markAndDump(bench, "cache", millions, 0, dump);
            List<Double> sizes = bench.numbers(millions, WalkedSize.class, dump);
            Files.delete(dump);
            bench.lowerIsBetter(
                    "Shadow heap of cache " + millions + "M, beside its live bytes", sizes.get(0), sizes.get(1), "MB");
        }
    }

    /** What this JVM's heap holds, in MB. */
    static double heldMegabytes() {
        System.gc();
        return (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) / 1e6;
    }
}
