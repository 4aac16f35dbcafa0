package io.shadowheap.bench.analysis;

import io.shadowheap.bench.Benchmark;
import io.shadowheap.bench.Heaps;
import io.shadowheap.bench.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** From a dump to its dominators: the packaged command beside HAHA, and beside itself as dumps get larger. */
public final class DominatorBenchmark implements Benchmark {
    private static final int ROUNDS = 3;
    private static final int BASE_MILLIONS = 10;
    private static final int CHAIN_MILLIONS = 50;
    /** About the least with which HAHA finishes, and no slower than with more. */
    private static final String HAHA_HEAP = "-Xmx600m";

    @Override
    public String name() {
        return "dominators";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        Path dump = dump(bench, "cache", BASE_MILLIONS);
        var ours = new ArrayList<WholeProcess>();
        var haha = new ArrayList<WholeProcess>();
        for (int round = 0; round < ROUNDS; round++) {
            ours.add(analyze(bench, dump));
            // HAHA leaves its index beside the dump, and would use it again.
            Path link = Files.createLink(
                    Files.createTempDirectory(bench.scratch(), "haha").resolve("heap.hprof"), dump);
            haha.add(WholeProcess.of(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    HAHA_HEAP,
                    "-cp",
                    System.getProperty("java.class.path"),
                    HahaDominators.class.getName(),
                    link.toString())));
        }
        Files.delete(dump);
        WholeProcess base = WholeProcess.median(ours);
        addRows(bench, "Dump of 10 M to dominators, HAHA", base, WholeProcess.median(haha));

        scale(bench, "list", CHAIN_MILLIONS, base);
        for (int millions : bench.millions()) {
            if (millions > BASE_MILLIONS) {
                scale(bench, "cache", millions, base);
            }
        }
    }

    private static void scale(Workbench bench, String shape, int millions, WholeProcess base)
            throws IOException, InterruptedException {
        Path dump = dump(bench, shape, millions);
        double times = (double) millions / BASE_MILLIONS;
        addRows(
                bench,
                "The same of a " + shape + " of " + millions + " M, ours of 10 M scaled",
                analyze(bench, dump),
                new WholeProcess(base.seconds() * times, base.peakMebibytes() * times));
        Files.delete(dump);
    }

    private static void addRows(Workbench bench, String what, WholeProcess ours, WholeProcess peer) {
        bench.lowerIsBetter(what, ours.seconds(), peer.seconds(), "s");
        bench.lowerIsBetter("  its peak resident memory", ours.peakMebibytes(), peer.peakMebibytes(), "MiB");
    }

    private static Path dump(Workbench bench, String shape, int millions) throws IOException, InterruptedException {
        Path dump = bench.scratch().resolve(shape + millions + ".hprof");
        Heaps.markAndDump(bench, shape, millions, 0, dump);
        return dump;
    }

    private static WholeProcess analyze(Workbench bench, Path dump) throws IOException, InterruptedException {
        return WholeProcess.of(
                List.of(bench.packageDirectory().resolve("bin/shadowheap").toString(), "analyze", dump.toString()));
    }
}
