package io.shadowheap.engine.intake;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.engine.TestRun;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.WalkEnded;
import io.shadowheap.events.WalkStarted;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Walks that find, relink, miss and forget at random, with the JVM's collections in between, against a naive trace. */
class RandomWalksTest {
    private static final int WALKS = 25;

    @Test
    void eachMarkingCountsWhatItsWalkLeftReachable() {
        var kinds = new HashSet<String>();
        for (int seed = 0; seed < 30; seed++) {
            try (var run = new TestRun()) {
                List<Long> expected = new Walker(run, new Random(seed)).walk();
                List<CycleReport> markings = run.reports.ofKind("mark");

                assertThat(markings.stream().map(mark -> mark.heap().liveObjects()))
                        .as("seed %d", seed)
                        .isEqualTo(expected);
                run.reports.cycles.forEach(cycle -> kinds.add(cycle.kind()));
            }
        }
        assertThat(kinds).containsExactlyInAnyOrder("mark", "young", "mixed");
    }

    @Test
    void checkpointsChangeNothingEvenInTheMiddleOfAWalk() {
        for (int seed = 0; seed < 8; seed++) {
            try (var undisturbed = new TestRun();
                    var disturbed = new TestRun(150 + seed)) {
                new Walker(undisturbed, new Random(seed)).walk();
                new Walker(disturbed, new Random(seed)).walk();

                assertThat(disturbed.reports.withoutTimings()).isEqualTo(undisturbed.reports.withoutTimings());
                assertThat(disturbed.reports.sites).isEqualTo(undisturbed.reports.sites);
            }
        }
    }

    private static final class Walker {
        private final TestRun run;
        private final Random random;
        private final Map<Long, long[]> slotsById = new TreeMap<>();
        private final Map<Long, Integer> missesById = new HashMap<>();
        private final ArrayDeque<Long> freeIds = new ArrayDeque<>();
        private final List<Long> liveSamples = new ArrayList<>();
        private long lastSampleId;
        private long lastId;

        Walker(TestRun run, Random random) {
            this.run = run;
            this.random = random;
        }

        List<Long> walk() {
            run.engine.event(new JvmDescribed(null, null, null, null, 32L << 10, null, 2, null, List.of()));
            var liveCounts = new ArrayList<Long>();
            for (int walk = 0; walk < WALKS; walk++) {
                run.engine.event(new WalkStarted(walk == 0));
                if (walk == 0) {
                    run.root(find(64));
                }
                change();
                forget();
                run.engine.event(new WalkEnded(0, 0, 0, null, null, List.of()));
                liveCounts.add((long) reachable().size());
                for (int i = random.nextInt(6); i > 0; i--) {
                    run.pass(random.nextInt(2));
                    sample();
                    run.engine.event(SamplesTest.collection(JvmCollection.Kind.YOUNG, i));
                }
            }
            run.engine.event(new RunEnded());
            return liveCounts;
        }

        private void sample() {
            for (int i = 0; i < 10; i++) {
                run.engine.sampled(++lastSampleId, TestRun.NODE, 0, random.nextInt(8000));
                liveSamples.add(lastSampleId);
                if (random.nextInt(10) > 0) {
                    run.engine.sampleDied(liveSamples.remove(random.nextInt(liveSamples.size())));
                }
            }
        }

        private void change() {
            var ids = new ArrayList<>(slotsById.keySet());
            for (int i = random.nextInt(120); i > 0; i--) {
                long holder = random.nextInt(5) == 0 ? 1 : ids.get(random.nextInt(ids.size()));
                long target =
                        random.nextInt(4) == 0 ? ids.get(random.nextInt(ids.size())) : find(1 + random.nextInt(5));
                ids.add(target);
                long[] slots = slotsById.get(holder);
                slots[random.nextInt(slots.length)] = target;
                run.slots(holder, slots);
            }
        }

        /** Forgets objects one by one, so some that are only missed still point to them. */
        private void forget() {
            Set<Long> reachable = reachable();
            for (long id : new ArrayList<>(slotsById.keySet())) {
                missesById.put(id, reachable.contains(id) ? 0 : missesById.getOrDefault(id, 0) + 1);
                if (missesById.get(id) > 1 && random.nextBoolean()) {
                    run.engine.forgotten(id);
                    slotsById.remove(id);
                    slotsById.values().forEach(slots -> Arrays.setAll(slots, i -> slots[i] == id ? 0 : slots[i]));
                    freeIds.add(id);
                }
            }
        }

        private long find(int slots) {
            long id = freeIds.isEmpty() ? ++lastId : freeIds.pop();
            int bytes = 256 + random.nextInt(random.nextInt(100) == 0 ? 60_000 : 2000);
            run.engine.found(id, random.nextBoolean() ? TestRun.NODE : TestRun.ARRAY, bytes, slots);
            slotsById.put(id, new long[slots]);
            missesById.remove(id);
            return id;
        }

        private Set<Long> reachable() {
            var seen = new HashSet<>(List.of(1L));
            var stack = new ArrayDeque<>(seen);
            while (!stack.isEmpty()) {
                for (long target : slotsById.get(stack.pop())) {
                    if (target != 0 && seen.add(target)) {
                        stack.push(target);
                    }
                }
            }
            return seen;
        }
    }
}
