package io.shadowheap.engine.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.report.SummaryCollector;
import io.shadowheap.engine.report.Verdict;
import io.shadowheap.events.Heartbeat;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;

class OutsideTest {
    private static final long MIB = 1 << 20;

    private static Verdict after(int seconds, LongFunction<Heartbeat> beats) {
        var reports = new SummaryCollector();
        try (var engine = new Engine(EngineSettings.defaults(), reports)) {
            for (long second = 0; second <= seconds; second++) {
                engine.clock(second * 1_000_000);
                engine.event(beats.apply(second));
            }
        }
        return reports.summary().verdict();
    }

    private static Heartbeat beat(long heap, long resident, long metaspace, long direct, long threads) {
        return new Heartbeat(
                heap * MIB,
                2048 * MIB,
                null,
                resident * MIB,
                resident * MIB,
                4000 * MIB,
                metaspace * MIB,
                null,
                direct * MIB,
                1000 * MIB,
                (int) threads,
                0L,
                null);
    }

    @Test
    void residentMemoryThatGrowsBesideAFlatHeapIsReportedWithTheTimeUntilTheContainersLimit() {
        Verdict verdict = after(600, second -> beat(100, 400 + second, 50, 0, 20));

        assertThat(verdict.state()).isEqualTo(Verdict.GROWING_OUTSIDE);
        assertThat(verdict.sentence()).startsWith("Resident memory outside the heap grows by 60.0 MB a minute");
        assertThat(verdict.outside().get(0).growth().secondsLeft()).isCloseTo(3000, withinPercentage(3));
    }

    @Test
    void aHeapThatIsFullHidesNoGrowthBesideIt() {
        assertThat(after(250, second -> beat(2000, 2300 + second, 50, 0, 20)).outside())
                .extracting(Verdict.Outside::kind)
                .containsExactly("resident");
    }

    @Test
    void directBuffersThatBecomeResidentAreOneFinding() {
        assertThat(after(600, second -> beat(100, 400 + second, 50, second, 20)).outside())
                .extracting(Verdict.Outside::kind)
                .containsExactly("direct-buffers");
    }

    @Test
    void eachKindIsNamed() {
        assertThat(after(100, second -> beat(100, 400, 50 + second, 2 * second, 20 + second))
                        .outside())
                .extracting(Verdict.Outside::kind)
                .containsExactly("direct-buffers", "metaspace", "threads");
    }

    @Test
    void aHeapThatBecomesResidentAsItFillsIsNoGrowthOutsideIt() {
        assertThat(after(600, second -> beat(100 + 2 * second, 400 + 2 * second, 50, 0, 20)))
                .isNull();
    }

    @Test
    void growthThatStopsIsWithdrawn() {
        assertThat(after(200, second -> beat(100, 400, 50, Math.min(100, second), 20))
                        .outside())
                .isEmpty();
    }
}
