package io.shadowheap.bench.formats;

import io.shadowheap.bench.Benchmark;
import io.shadowheap.bench.Heaps;
import io.shadowheap.bench.Workbench;
import io.shadowheap.events.IgnoringSink;
import io.shadowheap.formats.ReadOptions;
import io.shadowheap.formats.RunFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How much longer does a dump take to read than its bytes do? Each reading is the first of a new JVM. */
public final class DumpReadingBenchmark implements Benchmark {
    private static final int ROUNDS = 5;
    /** As the launcher has them. */
    private static final List<String> FLAGS = List.of(
            "-XX:MaxRAMPercentage=85",
            "-XX:+UseParallelGC",
            "-Xmn48m",
            "-XX:+AlwaysTenure",
            "-XX:Tier4InvocationThreshold=50000",
            "-XX:Tier4MinInvocationThreshold=2000",
            "-XX:Tier4CompileThreshold=100000",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-C1ProfileCalls");

    @Override
    public String name() {
        return "dump-reading";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        for (int millions : bench.millions()) {
            Path dump = bench.scratch().resolve("reading.hprof");
            Heaps.markAndDump(bench, "cache", millions, 0, dump);
            Map<String, List<Double>> millisByStage = new TreeMap<>();
            for (int round = 0; round < ROUNDS; round++) {
                for (String what : List.of("bytes", "events")) {
                    bench.java(FLAGS, DumpReadingBenchmark.class, what, dump)
                            .lines()
                            .map(line -> line.split(" "))
                            .forEach(stage -> millisByStage
                                    .computeIfAbsent(stage[0], unseen -> new ArrayList<>())
                                    .add(Double.valueOf(stage[1])));
                }
            }
            double bytesMillis = median(millisByStage, "bytes");
            bench.lowerIsBetter(
                    "Dump of " + millions + " M to a class histogram, its bytes alone",
                    median(millisByStage, "histogram"),
                    bytesMillis,
                    "ms");
            bench.lowerIsBetter(
                    "Dump of " + millions + " M with all references, its bytes alone",
                    median(millisByStage, "graph"),
                    bytesMillis,
                    "ms");
            Files.delete(dump);
        }
    }

    private static double median(Map<String, List<Double>> millisByStage, String stage) {
        return Workbench.median(millisByStage.getOrDefault(stage, List.of()));
    }

    public static void main(String[] args) throws IOException {
        Path dump = Path.of(args[1]);
        long start = System.nanoTime();
        if (args[0].equals("bytes")) {
            readBytes(dump);
            print("bytes", System.nanoTime() - start);
        } else {
            var histogram = new Histogram();
            RunFiles.read(List.of(dump), ReadOptions.DEFAULTS, histogram);
            print("graph", System.nanoTime() - start);
            print("histogram", histogram.doneNanos - start);
        }
    }

    private static void readBytes(Path dump) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 18);
        try (FileChannel channel = FileChannel.open(dump)) {
            while (channel.read(buffer) >= 0) {
                buffer.clear();
            }
        }
    }

    private static void print(String stage, long nanos) {
        System.out.println(stage + " " + nanos / 1e6);
    }

    /** The histogram is complete when the first reference arrives, since all objects come before it. */
    private static final class Histogram extends IgnoringSink {
        private final long[] instancesAndBytes = new long[1 << 17];
        private long doneNanos;

        @Override
        public void placed(long id, long address, int classId, long bytes, int slotCount) {
            instancesAndBytes[2 * classId]++;
            instancesAndBytes[2 * classId + 1] += bytes;
        }

        @Override
        public void stored(long holderId, int slot, long targetId) {
            doneNanos = doneNanos == 0 ? System.nanoTime() : doneNanos;
        }
    }
}
