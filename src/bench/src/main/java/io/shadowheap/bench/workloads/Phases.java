package io.shadowheap.bench.workloads;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** A job in three phases, over and over: it loads a table, queries it, and then joins it in batches that it drops. */
final class Phases implements Workload.Operation {
    private static final int STEPS_PER_PHASE = 300_000;
    private static final int BATCH = 20_000;

    private record Row(String key, String text) {}

    private final Map<Integer, Row> table = new HashMap<>();
    private List<String> batch = new ArrayList<>();
    private long steps;

    @Override
    public void run(SplittableRandom random) {
        int step = (int) (steps % STEPS_PER_PHASE);
        String[] words = sentence(random).split(" ");
        switch ((int) (steps++ / STEPS_PER_PHASE % 3)) {
            case 0 -> {
                if (step == 0) {
                    table.clear();
                }
                table.put(step, new Row(words[0], words[1] + words[2]));
            }
            case 1 -> batch = List.of(words[0] + table.get(random.nextInt(STEPS_PER_PHASE)));
            default -> {
                batch = step % BATCH == 0 ? new ArrayList<>() : batch;
                batch.add(words[0] + table.get(step));
            }
        }
    }

    private static String sentence(SplittableRandom random) {
        var text = new StringBuilder();
        for (int word = 0; word < 30; word++) {
            text.append(Integer.toHexString(random.nextInt())).append(' ');
        }
        return text.toString();
    }
}
