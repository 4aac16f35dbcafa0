package io.shadowheap.bench.workloads;

import io.shadowheap.bench.Heaps;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Runs the workload that its first argument names until standard input ends, and answers each line there with the number
 * of operations so far. A shape of {@link Heaps} and a number of objects give a quiet heap.
 */
public final class Workload {
    /** The system property that says after how many operations to stop. */
    public static final String LIMIT = "workload.operations";

    /** One unit of work. All of a workload's threads share one. */
    interface Operation {
        void run(SplittableRandom random) throws Exception;
    }

    private static final LongAdder OPERATIONS = new LongAdder();
    private static @Nullable Object held;

    private Workload() {}

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "h2" -> start(2, new Accounts());
            case "lucene" -> start(2, new SearchIndex());
            case "allocation" -> start(4, new AllocationLoop());
            case "recent" -> start(1, new RecentResults());
            case "phases" -> start(1, new Phases());
            case "moving" -> start(1, new MovingEntries());
            default -> held = Heaps.build(args[0], Integer.parseInt(args[1]));
        }
        var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        while (in.readLine() != null) {
            System.out.println(OPERATIONS.sum());
        }
        System.exit(0);
    }

    private static void start(int threads, Operation operation) {
        held = operation;
        for (int seed = 0; seed < threads; seed++) {
            var random = new SplittableRandom(seed);

            new Thread(() -> repeat(operation, random, Long.getLong(LIMIT, Long.MAX_VALUE) / threads)).start();
        }
    }

    private static void repeat(Operation operation, SplittableRandom random, long times) {
        try {
            for (long left = times; left > 0; left--) {
                operation.run(random);
                OPERATIONS.increment();
            }
        } catch (Exception e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }
}
