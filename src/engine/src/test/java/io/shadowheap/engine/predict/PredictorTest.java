package io.shadowheap.engine.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.shadowheap.engine.report.SurvivorPrediction;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class PredictorTest {
    private static final Offset<Double> EXACTLY = within(1e-12);
    private static final long MIB = 1 << 20;

    @Test
    void aLoneSamplePredictsTwiceItself() {
        var sequence = new DecayingSequence();
        sequence.add(0.4);

        assertThat(sequence.predict()).isCloseTo(0.8, EXACTLY);
    }

    @Test
    void meanAndVarianceDecay() {
        var sequence = new DecayingSequence();
        sequence.add(10);
        sequence.add(20);

        assertThat(sequence.mean()).isCloseTo(13, EXACTLY);
        assertThat(sequence.deviation()).isCloseTo(Math.sqrt(0.7 * 0.3 * 100), EXACTLY);
    }

    @Test
    void theRunningSumStartsAtTheSeedAndNotAtItsPrediction() {
        assertThat(new SurvivorRateGroup("eden").survivingRegions(3)).isCloseTo(1.2, EXACTLY);
    }

    @Test
    void agesWithoutASampleTakeTheOldestOnes() {
        var group = new SurvivorRateGroup("eden");
        group.record(SurvivalRates.exact(new double[] {0.5, 0.3, 0.2}), true);
        group.record(SurvivalRates.exact(new double[] {0.6, 0.1}), true);

        assertThat(rows(group)).extracting(SurvivorPrediction::lastRate).containsExactly(0.6, 0.1, 0.1);
    }

    @Test
    void newAgesAreSeededOnJdk25AndStartEmptyOnJdk17() {
        var on25 = new SurvivorRateGroup("eden");
        var on17 = new SurvivorRateGroup("eden");
        on25.record(SurvivalRates.uniform(2, 0.1), true);
        on17.record(SurvivalRates.uniform(2, 0.1), false);

        assertThat(rows(on25).get(1).mean()).isCloseTo(0.4 - 0.3 * 0.3, EXACTLY);
        assertThat(rows(on17).get(1).mean()).isCloseTo(0.1, EXACTLY);
    }

    @Test
    void pastTheKnownAgesTheSumGrowsByTheLastPrediction() {
        SurvivorRateGroup group = steady(0.5, 0.25);

        assertThat(group.survivingRegions(5)).isCloseTo(0.5 + 4 * 0.25, within(1e-6));
    }

    @Test
    void predictionsStayWithinOne() {
        var group = new SurvivorRateGroup("survivor");
        group.record(SurvivalRates.uniform(1, 1), true);

        assertThat(rows(group).get(0).prediction()).isEqualTo(1);
    }

    @Test
    void edenIsTheLargestThatFitsThePauseGoal() {
        // A region costs 0.5 MiB × 1 ms/MiB + 0.001 ms, and 45 ms are left: 89 regions, or one fewer on JDK 17.
        var heap = new Occupancy(1000, 100, 0);

        assertThat(sizer(50, false).edenRegions(heap, 5, 0)).isEqualTo(89);
        assertThat(sizer(50, true).edenRegions(heap, 5, 0)).isEqualTo(88);
    }

    @Test
    void edenLeavesRoomForItsSurvivors() {
        // 2.2 × 0.5 e ≤ 400 − e, and JDK 17 first sets 100 regions aside.
        var heap = new Occupancy(1000, 600, 0);

        assertThat(sizer(10_000, false).edenRegions(heap, 5, 0)).isEqualTo(190);
        assertThat(sizer(10_000, true).edenRegions(heap, 5, 0)).isEqualTo(142);
    }

    @Test
    void youngStaysAtFivePercentWhenNothingFits() {
        assertThat(sizer(1, false).edenRegions(new Occupancy(1000, 100, 10), 5, 0))
                .isEqualTo(40);
    }

    @Test
    void mixedCyclesShrinkEden() {
        var heap = new Occupancy(1000, 100, 0);

        assertThat(sizer(50, false).edenRegions(heap, 5, 10)).isEqualTo(69);
        assertThat(sizer(50, true).edenRegions(heap, 5, 10)).isEqualTo(50);
    }

    @Test
    void regionsAreG1s() {
        assertThat(List.of(256L, 2048L, 2049L, 6000L, 1_000_000L))
                .map(heapMib -> PolicySettings.regionBytesFor(heapMib * MIB) / MIB)
                .containsExactly(1L, 1L, 2L, 4L, 32L);
    }

    private static YoungSizer sizer(double pauseGoal, boolean jdk17) {
        return new YoungSizer(
                new PolicySettings(MIB, 1000 * MIB, pauseGoal, 15, 8, jdk17, 0, 0), steady(0.5), new PauseModel());
    }

    private static SurvivorRateGroup steady(double... rates) {
        var group = new SurvivorRateGroup("eden");
        for (int cycle = 0; cycle < 100; cycle++) {
            group.record(SurvivalRates.exact(rates), true);
        }
        return group;
    }

    private static List<SurvivorPrediction> rows(SurvivorRateGroup group) {
        var rows = new ArrayList<SurvivorPrediction>();
        group.addRowsTo(rows);
        return rows;
    }
}
