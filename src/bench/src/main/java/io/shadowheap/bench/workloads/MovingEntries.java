package io.shadowheap.bench.workloads;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/** Keeps moving entries between two maps, at most 200,000 a second, so that every walk misses some. */
final class MovingEntries implements Workload.Operation {
    private static final int ENTRIES = 500_000;

    private record Entry(byte[] payload) {}

    private final List<Map<Integer, Entry>> maps = List.of(new HashMap<>(), new HashMap<>());

    MovingEntries() {
        for (int id = 0; id < ENTRIES; id++) {
            maps.get(id % 2).put(id, new Entry(new byte[160]));
        }
    }

    @Override
    public void run(SplittableRandom random) {
        for (int i = 0; i < 200; i++) {
            Integer id = random.nextInt(ENTRIES);
            int from = maps.get(0).containsKey(id) ? 0 : 1;
            maps.get(1 - from).put(id, maps.get(from).remove(id));
        }
        LockSupport.parkNanos(1_000_000);
    }
}
