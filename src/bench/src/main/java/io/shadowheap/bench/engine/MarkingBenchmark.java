package io.shadowheap.bench.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.shadowheap.bench.Benchmark;
import io.shadowheap.bench.Heaps;
import io.shadowheap.bench.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Our marking of a dump, beside G1's "Concurrent Mark From Roots" on the very heap that was dumped. Objects stay in the JVM's
 * order. Our time also covers roots, remark, references and counting by region and class.
 */
public final class MarkingBenchmark implements Benchmark {
    private static final int G1_MARKINGS = 5;
    private static final Pattern G1_MARKING = Pattern.compile("Concurrent Mark From Roots ([\\d.]+)ms");

    @Override
    public String name() {
        return "marking";
    }

    @Override
    public void run(Workbench bench) throws IOException, InterruptedException {
        for (int millions : bench.millions()) {
            double warmProduct = 1;
            double coldProduct = 1;
            for (String shape : Heaps.SHAPES) {
                Path dump = bench.scratch().resolve("marking.hprof");
                double g1 = g1Millis(Heaps.markAndDump(bench, shape, millions, G1_MARKINGS, dump));
                double warm = bench.numbers(millions, MarkDump.class, dump, 2).get(0);
                double alone = bench.numbers(millions, MarkDump.class, dump, 1).get(0);
                double cold = analyzeMillis(bench, dump);
                Files.delete(dump);
                bench.lowerIsBetter("Marking " + shape + " " + millions + "M, beside G1", warm, g1, "ms");
                bench.lowerIsBetter("  in a cold analyze, beside G1", cold, g1, "ms");
                bench.lowerIsBetter("  two threads, beside one", warm, alone, "ms");
                warmProduct *= g1 / warm;
                coldProduct *= g1 / cold;
            }
            double root = 1.0 / Heaps.SHAPES.size();
            bench.ratio("Marking " + millions + "M, geometric mean beside G1", Math.pow(warmProduct, root));
            bench.ratio("  in a cold analyze", Math.pow(coldProduct, root));
        }
    }

    private static double analyzeMillis(Workbench bench, Path dump) throws IOException, InterruptedException {
        double millis = 0;
        for (JsonNode phase : new ObjectMapper()
                .readTree(bench.shadowheap("analyze", "--json", dump))
                .get("phases")) {
            millis += MarkDump.MARKING.contains(phase.get("name").asText())
                    ? phase.get("millis").asDouble()
                    : 0;
        }
        return millis;
    }

    /** Building the heap can start markings too; ours are the last. */
    private static double g1Millis(String log) {
        List<Double> all = G1_MARKING
                .matcher(log)
                .results()
                .map(match -> Double.valueOf(match.group(1)))
                .toList();
        return Workbench.median(all.subList(all.size() - G1_MARKINGS, all.size()));
    }
}
