package io.shadowheap.engine.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.Reports;
import io.shadowheap.engine.RestartingEngine;
import io.shadowheap.engine.report.Growth;
import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.Suspect;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.ClassDefined.Kind;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.WalkEnded;
import io.shadowheap.events.WalkStarted;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** 48 hours of walks, one every two minutes, under a load that peaks each day at noon. Every hour has a new baseline. */
class TwoDaysTest {
    private static final int WALKS_PER_HOUR = 30;
    private static final int ITEM_BYTES = 64 << 10;
    private static final int CAPACITY = 400;
    private static final long MAX_HEAP = 1L << 30;

    private static final List<List<Suspect>> SUSPECTS_BY_WALK = new ArrayList<>();

    /** From a fifth of the peak at midnight. */
    private static double load(double hour) {
        return 0.6 - 0.4 * Math.cos(2 * Math.PI * hour / 24);
    }

    private static double loadSoFar(double hour) {
        return 0.6 * hour - 0.4 * 24 / (2 * Math.PI) * Math.sin(2 * Math.PI * hour / 24);
    }

    @BeforeAll
    static void runWithoutRestarts() {
        SUSPECTS_BY_WALK.addAll(run(Integer.MAX_VALUE));
    }

    @Test
    void checkpointsChangeNoSuspect() {
        assertThat(run(10_000)).isEqualTo(SUSPECTS_BY_WALK);
    }

    private static List<List<Suspect>> run(int restartPeriod) {
        var random = new Random(1);
        Map<String, DoubleUnaryOperator> itemsByField = new LinkedHashMap<>();
        itemsByField.put("sessions", hour -> 200 * load(hour) * (1 + 0.03 * random.nextGaussian()));
        itemsByField.put("boundedCache", hour -> Math.min(300, 60 * loadSoFar(hour)));
        itemsByField.put("saturatingCache", hour -> 300 * (1 - Math.exp(-loadSoFar(hour) / 2)));
        itemsByField.put("hourlyBatch", hour -> 100 * (hour % 1));
        itemsByField.put("slowLeak", hour -> 4 * loadSoFar(hour));
        itemsByField.put("leakAmongSessions", hour -> 200 * load(hour) + 2 * loadSoFar(hour));
        var reports = new Reports();
        try (var restarting = new RestartingEngine(EngineSettings.defaults().withWorkers(1), reports, restartPeriod)) {
            EventSink engine = restarting.sink();
            engine.event(new JvmDescribed(null, 17, "G1", MAX_HEAP, 1L << 20, null, null, null, List.of()));
            engine.event(new ClassDefined(
                    1, "java.lang.Class", Kind.INSTANCE, List.copyOf(itemsByField.keySet()), "Shop", 0, 0));
            engine.event(ClassDefined.of(2, "Item[]", Kind.ARRAY));
            engine.event(ClassDefined.of(3, "Item", Kind.INSTANCE));
            int[] sizes = new int[itemsByField.size()];
            for (int walk = 0; walk < 48 * WALKS_PER_HOUR; walk++) {
                double hour = (double) walk / WALKS_PER_HOUR;
                engine.clock(Math.round(hour * 3600e6));
                walk(
                        engine,
                        walk % WALKS_PER_HOUR == 0,
                        sizes,
                        itemsByField.values().stream()
                                .mapToInt(items -> (int) items.applyAsDouble(hour))
                                .toArray());
                for (int second = 1; second <= 3; second++) {
                    engine.clock(Math.round(hour * 3600e6) + second * 5_000_000L); // Lets the marking complete.
                }
            }
            engine.event(new RunEnded());
            assertThat(restarting.restarts() > 0).isEqualTo(restartPeriod < Integer.MAX_VALUE);
        }
        return reports.analyses.stream().map(HeapAnalysis::suspects).toList();
    }

    private static void walk(EventSink engine, boolean baseline, int[] sizes, int[] wanted) {
        engine.event(new WalkStarted(baseline));
        if (baseline) {
            engine.found(1, 1, 128, sizes.length);
            engine.root(1, RootKind.SYSTEM_CLASS, 1, 0, -1);
        }
        for (int field = 0; field < sizes.length; field++) {
            long array = (field + 1L) * (CAPACITY + 1);
            if (baseline) {
                sizes[field] = 0;
                engine.found(array, 2, 16 + 4 * CAPACITY, CAPACITY);
                engine.stored(1, field, array);
            }
            for (; sizes[field] < wanted[field]; sizes[field]++) {
                engine.found(array + 1 + sizes[field], 3, ITEM_BYTES, 0);
                engine.stored(array, sizes[field], array + 1 + sizes[field]);
            }
            for (; sizes[field] > wanted[field]; sizes[field]--) {
                engine.stored(array, sizes[field] - 1, 0);
                engine.forgotten(array + sizes[field]);
            }
        }
        engine.event(new WalkEnded(0, 0, 0, null, null, List.of()));
    }

    /** The share of the walks in those hours at which the field is a suspect. */
    private static double accused(String field, int fromHour, int toHour) {
        return IntStream.range(fromHour * WALKS_PER_HOUR, toHour * WALKS_PER_HOUR)
                .map(walk -> SUSPECTS_BY_WALK.get(walk).stream()
                                .anyMatch(suspect -> suspect.holder().equals("Shop." + field))
                        ? 1
                        : 0)
                .average()
                .orElseThrow();
    }

    @Test
    void theSlowLeakIsFoundAndStaysASuspectThroughTheNights() {
        assertThat(accused("slowLeak", 10, 48)).isEqualTo(1);
    }

    @Test
    void itsRateAndTheTimeLeftAreEstimated() {
        Growth growth = SUSPECTS_BY_WALK.get(SUSPECTS_BY_WALK.size() - 1).get(0).growth();
        double perMinute = 4 * 0.6 * ITEM_BYTES / 60;

        assertThat(growth.perMinute()).isCloseTo(perMinute, withinPercentage(25));
        assertThat(growth.windowSeconds()).isGreaterThan(12 * 3600);
        assertThat(growth.secondsLeft()).isCloseTo(MAX_HEAP / perMinute * 60, withinPercentage(30));
    }

    @Test
    void aLeakUnderTheDailyCurveIsFoundOnTheSecondDay() {
        assertThat(accused("leakAmongSessions", 38, 48)).isEqualTo(1);
    }

    @Test
    void cachesAreSuspectsWhileTheyFillAndAreThenCleared() {
        assertThat(accused("boundedCache", 4, 8)).isEqualTo(1);
        assertThat(accused("boundedCache", 13, 48)).isZero();
        assertThat(accused("saturatingCache", 2, 6)).isEqualTo(1);
        assertThat(accused("saturatingCache", 20, 48)).isZero();
    }

    @Test
    void whatWasReleasedOnceIsNoSuspectWhenItRisesAgain() {
        assertThat(accused("hourlyBatch", 2, 48)).isZero();
        assertThat(accused("sessions", 18, 48)).isZero();
    }
}
