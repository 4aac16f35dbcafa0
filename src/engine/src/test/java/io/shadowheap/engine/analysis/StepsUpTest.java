package io.shadowheap.engine.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.engine.analysis.growth.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** For a day after a single step, each hour is above the same hour of the day before, as it is with a leak. */
class StepsUpTest {
    @ParameterizedTest
    @ValueSource(ints = {14, 25, 40, 70})
    void aFlatHolderThatStepsUpOnceIsNoSuspect(int stepHour) {
        assertThat(hoursAccused(hour -> (hour > 2 && hour < 3 ? 90 : 100) + (hour > stepHour ? 20 : 0)))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 55, 70})
    void norIsOneThatFollowsTheDailyLoad(int stepHour) {
        assertThat(hoursAccused(hour -> daily(hour) + (hour > stepHour ? 10 : 0)))
                .noneMatch(hour -> hour > stepHour);
    }

    @Test
    void aLeakThatBeginsThenIs() {
        assertThat(hoursAccused(hour -> daily(hour) + Math.max(0, hour - 40) / 2.4))
                .contains(100, 110, 119);
    }

    private static double daily(double hour) {
        return 100 - 40 * Math.cos(2 * Math.PI * hour / 24);
    }

    private static List<Integer> hoursAccused(DoubleUnaryOperator megabytes) {
        var series = new Series(0);
        var hours = new ArrayList<Integer>();
        for (int minute = 0; minute < 120 * 60; minute += 2) {
            series.add(minute * 60_000_000L, Math.round(megabytes.applyAsDouble(minute / 60.0) * 1e6), 0, 32 << 10);
            if (series.growth() != null) {
                hours.add(minute / 60);
            }
        }
        return hours.stream().distinct().toList();
    }
}
