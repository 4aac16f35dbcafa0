package io.shadowheap.engine.intake;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.engine.TestRun;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.EvacuationStats;
import io.shadowheap.engine.report.SiteStats;
import io.shadowheap.engine.report.SurvivorPrediction;
import io.shadowheap.events.Gap;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.SiteDefined;
import io.shadowheap.events.StackFrame;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SamplesTest {
    private static final long MIB = 1 << 20;

    private final TestRun run = new TestRun();

    static JvmCollection collection(JvmCollection.Kind kind, long id) {
        return new JvmCollection(
                id, kind, "G1", null, 0, 1, 1, 1, null, null, 1, false, List.of(), List.of(), List.of());
    }

    @BeforeEach
    void describe() {
        run.engine.event(new JvmDescribed(null, 17, "G1", 1024 * MIB, MIB, null, null, null, List.of()));
    }

    @AfterEach
    void close() {
        run.close();
    }

    @Test
    void youngCyclesFollowTheJvmsOneForOne() {
        run.engine.event(collection(JvmCollection.Kind.YOUNG, 4));
        run.engine.event(collection(JvmCollection.Kind.CONCURRENT, 5));
        run.engine.event(collection(JvmCollection.Kind.MIXED, 6));
        run.engine.event(collection(JvmCollection.Kind.FULL, 7));

        assertThat(run.reports.cycles).extracting(CycleReport::jvmCollectionId).containsExactly(4L, 6L);
    }

    @Test
    void theLastRegionFilledHasAgeZero() {
        for (int id = 1; id <= 16; id++) {
            run.engine.sampled(id, 0, 0, MIB / 4);
            if (id <= 13) {
                run.engine.sampleDied(id);
            }
        }
        run.engine.event(collection(JvmCollection.Kind.YOUNG, 0));

        assertThat(run.reports.last().predictions())
                .filteredOn(row -> row.group().equals("eden"))
                .extracting(SurvivorPrediction::lastRate)
                .containsExactly(0.75, 0.0, 0.0, 0.0);
    }

    @Test
    void samplingNoiseDoesNotInflateThePrediction() {
        var random = new Random(5);
        long id = 0;
        for (int gc = 0; gc < 300; gc++) {
            for (int i = 0; i < 1024; i++) {
                run.engine.sampled(++id, 0, 0, MIB / 8);
                if (random.nextInt(100) >= 3) {
                    run.engine.sampleDied(id);
                }
            }
            run.engine.event(collection(JvmCollection.Kind.YOUNG, gc));
        }

        double predicted = run.reports.cycles.stream()
                .skip(1)
                .mapToLong(cycle -> cycle.evacuation().predictedSurvivingBytes())
                .average()
                .orElseThrow();
        assertThat(predicted / (0.03 * 128 * MIB)).isBetween(0.97, 1.10);
    }

    @Test
    void aSiteIsItsInnermostFrameOutsideTheJdk() {
        run.engine.event(new SiteDefined(
                1, List.of(new StackFrame("java.util.ArrayList", "grow", 7), new StackFrame("acme.Cart", "add", 42))));
        run.engine.sampled(1, TestRun.ARRAY, 1, 100);
        run.engine.sampled(2, TestRun.ARRAY, 1, 50);
        run.engine.sampleDied(1);
        run.engine.event(collection(JvmCollection.Kind.YOUNG, 0));
        run.engine.sampleDied(2);
        run.engine.event(new RunEnded());

        SiteStats site = run.reports.sites.get(0);
        assertThat(site.site()).isEqualTo("acme.Cart.add:42");
        assertThat(site.allocatedBytes()).isEqualTo(150);
        assertThat(site.liveBytes()).isZero();
        assertThat(site.survivedBytes()).startsWith(50L, 0L);
    }

    @Test
    void humongousAndLostSamplesAreNoPartOfEden() {
        run.engine.sampled(1, 0, 0, 3 * MIB);
        run.engine.sampled(2, 0, 0, 1000);
        run.engine.sampled(3, 0, 0, 24);
        run.engine.sampleLost(2);
        run.engine.event(collection(JvmCollection.Kind.YOUNG, 0));

        EvacuationStats young = run.reports.last().evacuation();
        assertThat(young.edenBytes()).isEqualTo(24);
        assertThat(young.survivingBytes()).isEqualTo(24);
    }

    @Test
    void samplesFromBeforeAGapAreNotTakenForSurvivors() {
        run.engine.sampled(1, 0, 0, 1000);
        run.engine.event(new Gap("frames were dropped"));
        run.engine.sampleDied(500);
        run.engine.sampled(501, 99, 99, 8);
        run.engine.event(collection(JvmCollection.Kind.YOUNG, 0));

        assertThat(run.reports.last().evacuation().survivingBytes()).isEqualTo(8);
    }
}
