package io.shadowheap.bench.engine;

import io.shadowheap.bench.Benchmark;
import io.shadowheap.bench.Workbench;
import java.io.IOException;
import java.util.List;

/** Whether a young cycle's time follows the dirty cards, rather than the size of the old generation. */
public final class CardBenchmark implements Benchmark {
    @Override
    public String name() {
        return "cards";
    }

    @Override
    public void run(Workbench bench) throws IOException, InterruptedException {
        for (int millions : bench.millions()) {
            int objects = millions * 1_000_000;
            int onePercent = objects / DirtyCards.OBJECTS_PER_CARD / 100;
            List<Double> large = bench.numbers(millions, DirtyCards.class, objects, onePercent);
            List<Double> small = bench.numbers(millions, DirtyCards.class, objects / 10, onePercent);
            bench.lowerIsBetter(
                    "Card scan " + millions + "M, 1% dirty, beside a walk of all", large.get(1), large.get(2), "ms");
            bench.lowerIsBetter("  young cycle, beside one with a tenth as many old", large.get(0), small.get(0), "ms");
        }
    }
}
