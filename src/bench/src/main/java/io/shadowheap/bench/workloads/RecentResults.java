package io.shadowheap.bench.workloads;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Renders reports and keeps the latest. They fill half of the survivor space, so they are promoted at their second collection,
 * and most die soon after.
 */
final class RecentResults implements Workload.Operation {
    private record Result(String title, long[] figures) {}

    private final @Nullable Result[] recent = new Result[50_000];
    private int next;

    @Override
    public void run(SplittableRandom random) {
        List<String> lines = new ArrayList<>();
        long[] figures = new long[40];
        for (int line = 0; line < figures.length; line++) {
            figures[line] = random.nextLong(1_000_000);
            lines.add("line " + line + ": " + Long.toHexString(figures[line]));
        }
        recent[next++ % recent.length] =
                new Result(lines.get(String.join("\n", lines).length() % lines.size()), figures);
    }
}
