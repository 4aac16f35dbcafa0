package io.shadowheap.bench.workloads;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Does next to nothing but allocate lists, maps, strings and records, and keeps one result in a hundred for a while. */
final class AllocationLoop implements Workload.Operation {
    private record Point(int x, int y) {}

    private record Result(String label, List<Point> points) {}

    private final AtomicReferenceArray<Result> recent = new AtomicReferenceArray<>(50_000);

    /**
     * Any real application has used {@code HashMap} with many kinds of key, as JFR's start-up does too. A JVM that has
     * seen only one kind compiles this loop about a fifth faster, which would pass for a cost of the agent.
     */
    AllocationLoop() {
        Map<Object, Object> mixed = new HashMap<>();
        for (int i = 0; i < 20_000; i++) {
            for (Object key : List.of(i, (long) i, "key" + i, new Point(i, i), new Object())) {
                mixed.put(key, key);
            }
        }
    }

    @Override
    public void run(SplittableRandom random) {
        for (int round = 0; round < 100; round++) {
            Result result = compute(random);
            if (result.points().size() > 0 && random.nextInt(100) == 0) {
                recent.set(random.nextInt(recent.length()), result);
            }
        }
    }

    private static Result compute(SplittableRandom random) {
        List<Point> points = new ArrayList<>();
        Map<Integer, Point> byColumn = new HashMap<>();
        for (int i = 0; i < 6; i++) {
            var point = new Point(random.nextInt(1000), random.nextInt(1000));
            var mirrored = new Point(point.y(), point.x());
            byColumn.put(mirrored.x(), point);
            points.add(point);
        }
        return new Result("columns-" + byColumn.size(), points);
    }
}
