package io.shadowheap.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.WorkerStats;
import io.shadowheap.events.generate.ExactStreamGenerator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratedStreamTest {
    private static final ExactStreamGenerator STREAM = new ExactStreamGenerator(7, 30_000);
    private static Reports verified;

    @BeforeAll
    static void runWithVerification() {
        verified = run(EngineSettings.defaults().withWorkers(2).withVerification());
    }

    @Test
    void endsWithExactlyTheLiveSet() {
        assertThat(verified.last().heap().liveObjects()).isEqualTo(STREAM.liveObjects());
        assertThat(verified.last().heap().liveBytes()).isEqualTo(STREAM.liveBytes());
    }

    @Test
    void cyclesAreNumberedWithoutHoles() {
        assertThat(verified.cycles.stream().map(CycleReport::cycleNo))
                .containsExactlyElementsOf(LongStream.rangeClosed(1, verified.cycles.size())
                        .boxed()
                        .toList());
    }

    @Test
    void markingsRunBesideStoresAndYoungCycles() {
        assertThat(verified.ofKind("mark")).anySatisfy(mark -> {
            assertThat(mark.marking().youngCycles()).isPositive();
            assertThat(mark.workers().stream()
                            .mapToLong(WorkerStats::buffersDrained)
                            .sum())
                    .isPositive();
        });
        assertThat(verified.ofKind("mixed")).isNotEmpty();
    }

    @Test
    void youngCyclesNameTheFieldsThatDirtyCards() {
        CycleReport young =
                verified.ofKind("young").get(verified.ofKind("young").size() - 1);

        assertThat(young.cards().get(0).dirtyCards()).isPositive();
        assertThat(young.cardSources())
                .extracting(source -> source.className() + "." + source.field())
                .contains("example.Entry.value", "example.Entry[].[]");
    }

    @Test
    void predictionsSettleNearWhatSurvives() {
        var late = verified.cycles.subList(verified.cycles.size() / 2, verified.cycles.size()).stream()
                .filter(cycle -> cycle.marking() == null)
                .map(CycleReport::evacuation)
                .toList();
        double predicted =
                late.stream().mapToLong(row -> row.predictedSurvivingBytes()).sum();
        double actual = late.stream().mapToLong(row -> row.survivingBytes()).sum();

        assertThat(predicted / actual).isBetween(1.0, 1.15);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 8})
    void reportsDoNotDependOnTheWorkers(int workers) {
        Reports reports = run(EngineSettings.defaults().withWorkers(workers));

        assertThat(reports.withoutTimings()).isEqualTo(verified.withoutTimings());
        assertThat(reports.sites).isEqualTo(verified.sites);
    }

    @Test
    void restingWorkersChangeNothing() {
        Reports reports = run(EngineSettings.defaults().withMarkingOverhead(0.2));

        assertThat(reports.withoutTimings()).isEqualTo(verified.withoutTimings());
    }

    private static Reports run(EngineSettings settings) {
        var reports = new Reports();
        try (var engine = new Engine(settings, reports)) {
            STREAM.emit("generated", 3_000_000, engine);
        }
        return reports;
    }
}
