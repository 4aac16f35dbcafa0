package io.shadowheap.service.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.quarkus.test.junit.QuarkusTest;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmCollection.Occupancy;
import io.shadowheap.service.history.Run;
import io.shadowheap.service.history.RunState;
import io.shadowheap.service.storage.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TimelineTest {
    private static final long SECOND = 1_000_000;

    private record Pause(long micros, long length) {}

    @Test
    void anyRangeAtAnyZoomEqualsASumOverThePausesThemselves() {
        var random = new Random(1);
        var runId = UUID.randomUUID();
        List<Pause> pauses = new ArrayList<>();
        Sql.inTransaction(() -> {
            Run.create(runId, RunState.ENDED);
            long now = 0;
            for (int batch = 0; batch < 150; batch++) {
                var timeline = new Timeline(Timeline.FINEST_SHIFT);
                // From a millisecond to hours apart, and now and then late.
                double spacing = Math.pow(10, 3 + 6 * random.nextDouble());
                for (int count = random.nextInt(40); count > 0; count--) {
                    now += (long) (spacing * random.nextDouble());
                    long micros = random.nextInt(50) == 0 ? (long) (now * random.nextDouble()) : now;
                    var pause = new Pause(micros, (long) (5_000 * Math.exp(random.nextGaussian())));
                    pauses.add(pause);
                    timeline.add(Series.JVM_PAUSE_MICROS, pause.micros, pause.length, 1);
                }
                TimelineStore.append(runId, timeline, now);
            }
            return null;
        });

        for (int trial = 0; trial < 100; trial++) {
            long middle = pauses.get(trial % 4 == 0 ? pauses.size() - 1 : random.nextInt(pauses.size())).micros;
            long reach = (long) Math.pow(10, 5 + 7 * random.nextDouble());
            int points = 2 + random.nextInt(600);
            Chart chart = Sql.inTransaction(
                    () -> TimelineStore.chart(runId, Math.max(0, middle - reach), middle + reach, points));

            assertThat(chart.toMicros()).isGreaterThan(middle + reach);
            assertThat((chart.toMicros() - chart.fromMicros()) / chart.stepMicros())
                    .isLessThanOrEqualTo(points);
            assertSumsUp(
                    chart,
                    pauses.stream()
                            .filter(pause -> pause.micros >= chart.fromMicros() && pause.micros < chart.toMicros())
                            .toList());
        }
    }

    @Test
    void ratesComeFromWhatGrewBetweenCollections() {
        var measurements = new Measurements();
        measurements.observed(0, young(0, 900, 100, 50, 60));
        measurements.observed(SECOND, young(SECOND, 1100, 200, 60, 90));
        measurements.observed(4 * SECOND, young(4 * SECOND, 800, 200, 90, 180));

        Chart chart = Chart.of(measurements.batch(), 0, 4 * SECOND, 100);

        Chart.Points allocation = chart.series().get("jvm-allocated-bytes-per-second");
        assertThat(allocation.mean()).containsExactly(1000L, 200L);
        assertThat(allocation.overallMean()).isEqualTo(1600 / 4);
        assertThat(chart.series().get("jvm-promoted-bytes-per-second").mean()).containsExactly(90L / 3);
    }

    private static void assertSumsUp(Chart chart, List<Pause> pauses) {
        TreeMap<Long, LongSummaryStatistics> byStep = pauses.stream()
                .collect(Collectors.groupingBy(
                        pause -> pause.micros / chart.stepMicros() * chart.stepMicros(),
                        TreeMap::new,
                        Collectors.summarizingLong(Pause::length)));
        Chart.Points points = chart.series().get("jvm-pause-micros");
        assertThat(points.micros()).containsExactlyElementsOf(byStep.keySet());
        assertThat(points.max())
                .isEqualTo(byStep.values().stream()
                        .map(LongSummaryStatistics::getMax)
                        .toList());
        assertThat(points.min())
                .isEqualTo(byStep.values().stream()
                        .map(LongSummaryStatistics::getMin)
                        .toList());
        assertThat(points.mean())
                .isEqualTo(byStep.values().stream()
                        .map(step -> Math.round(step.getAverage()))
                        .toList());

        long[] sorted = pauses.stream().mapToLong(Pause::length).sorted().toArray();
        assertThat(chart.pauses().collections()).isEqualTo(sorted.length);
        assertThat(chart.pauses().medianMillis())
                .isCloseTo(sorted[(sorted.length - 1) / 2] / 1000.0, withinPercentage(4.5));
        assertThat(chart.pauses().p99Millis())
                .isCloseTo(sorted[(int) Math.ceil(sorted.length * 0.99) - 1] / 1000.0, withinPercentage(4.5));
    }

    private static JvmCollection young(long micros, long before, long after, long oldBefore, long oldAfter) {
        return new JvmCollection(
                0,
                JvmCollection.Kind.YOUNG,
                "G1New",
                null,
                micros,
                1,
                1,
                1,
                new Occupancy(before, null, null, null, oldBefore, null),
                new Occupancy(after, null, null, null, oldAfter, null),
                null,
                false,
                List.of(),
                List.of(),
                List.of());
    }
}
