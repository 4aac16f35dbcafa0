package io.shadowheap.formats.gclog;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmCollection.Kind;
import io.shadowheap.events.JvmCollection.Phase;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.formats.Heard;
import io.shadowheap.formats.PublicData;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PublicLogsTest {
    @Test
    void windowsLogHasItsPublishedPauses() {
        List<JvmCollection> collections = read("jvm-gc-10Nov2022.log").collections();

        assertThat(pauses(collections).map(Phase::name))
                .containsExactlyInAnyOrder(
                        "Pause Young (Normal)",
                        "Pause Young (Normal)",
                        "Pause Young (Normal)",
                        "Pause Young (Normal)",
                        "Pause Young (Concurrent Start)",
                        "Pause Young (Concurrent Start)",
                        "Pause Remark",
                        "Pause Remark",
                        "Pause Cleanup",
                        "Pause Cleanup");
    }

    @Test
    void logWithoutUptimeIsTimedByItsDates() {
        List<JvmCollection> collections = read("gc-no-age-timestamp.log").collections();

        assertThat(collections).extracting(JvmCollection::pauseMillis).containsExactly(21.861, 20.246);
        assertThat(collections)
                .extracting(collection -> collection.startMicros() / 1000)
                .containsExactly(2616L, 4464L);
    }

    @Test
    void jdk17LogHasItsPublishedFigures() {
        Heard heard = read("17G1Parser.log");
        JvmCollection young = heard.collections().get(0);

        assertThat(heard.all(JvmDescribed.class).get(0).regionBytes()).isEqualTo(1 << 20);
        assertThat(heard.collections())
                .extracting(JvmCollection::kind)
                .containsExactly(Kind.YOUNG, Kind.CONCURRENT, Kind.FULL, Kind.CONCURRENT);
        assertThat(heard.collections())
                .extracting(JvmCollection::durationMillis)
                .startsWith(20.955, 25.265, 22.935);
        assertThat(young.startMicros() / 1000).isEqualTo(333);
        assertThat(List.of(
                        young.before().usedBytes(),
                        young.after().usedBytes(),
                        young.after().committedBytes()))
                .containsExactly(51L << 20, 26L << 20, 100L << 20);
    }

    @Test
    void logThatStartsMidRun() {
        List<JvmCollection> collections = read("g1-jdk17-uptimemillis.log").collections();

        // GCViewer's 11 events are these nine pauses, and the start and end of the cycle.
        assertThat(pauses(collections)).hasSize(9);
        assertThat(collections)
                .filteredOn(collection -> collection.kind() == Kind.CONCURRENT)
                .extracting(JvmCollection::durationMillis)
                .containsExactly(77.704);
    }

    @Test
    void shenandoahCycleHasItsPublishedPhases() {
        List<JvmCollection> collections = read("shenandoah-jdk17.log").collections();
        List<Phase> phases = collections.get(0).phases();

        assertThat(collections).extracting(JvmCollection::kind).containsExactly(Kind.CONCURRENT);
        assertThat(phases).hasSize(17).contains(new Phase("Concurrent marking roots", 0, true, 13.066));
        assertThat(pauses(collections).map(Phase::name).distinct()).hasSize(4);
        assertThat(phases.stream().filter(Phase::concurrent).map(Phase::name).distinct())
                .hasSize(12);
    }

    private static Stream<Phase> pauses(List<JvmCollection> collections) {
        return collections.stream()
                .flatMap(collection -> collection.phases().stream())
                .filter(phase -> phase.depth() == 0 && !phase.concurrent());
    }

    private static Heard read(String name) {
        return Heard.from(PublicData.file("gclog/" + name));
    }
}
