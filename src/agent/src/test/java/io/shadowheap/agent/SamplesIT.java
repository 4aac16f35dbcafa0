package io.shadowheap.agent;

import static org.assertj.core.api.Assertions.assertThat;

import hosted.Churn;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.SiteDefined;
import io.shadowheap.events.WalkEnded;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SamplesIT {
    @TempDir
    Path directory;

    /** The entries are promoted, and the JVM never marks, so only walks can tell the live ones from the dead. */
    @Test
    void walksTellWhichOldSamplesLive() throws Exception {
        var recording = new Recording(directory);
        String[] options = {
            "-XX:+UseG1GC", "-Xms2g", "-Xmx2g", "-Xmn32m", "-Dkeep=3", "-Dentries=200000", recording.agent()
        };
        try (var host = Host.start(directory, Churn.class, options)) {
            host.await("collections", () -> recording.read().pauses().size() >= 20);
            int walks = recording.read().all(WalkEnded.class).size();
            host.await("walks", () -> recording.read().all(WalkEnded.class).size() >= walks + 4);
        }
        List<WalkEnded> walks = recording.read().all(WalkEnded.class);
        double reachedBytes = walks.subList(walks.size() - 4, walks.size()).stream()
                .flatMap(walk -> walk.reached().stream())
                .mapToDouble(band -> band.bytes() / 4.0)
                .sum();
        // Those born since a walk began are left out, and a slow walk meets more of them.
        assertThat(reachedBytes).isBetween(0.1 * 200_000 * 136, 1.6 * 200_000 * 136);
    }

    @Test
    void slowLeakAmidGarbageGetsItsSite() throws Exception {
        var recording = new Recording(directory);
        try (var host = Host.start(directory, Churn.class, "-Xmx200m", "-Dentries=1000", recording.agent())) {
            host.await(
                    "a site",
                    () -> !recording.read().sitesOf(Churn.Leaked.class).isEmpty());
        }
        assertThat(recording.read().sitesOf(Churn.Leaked.class))
                .singleElement()
                .matches(stack -> stack.get(0).label().startsWith("hosted.Churn.work:"));
        assertThat(recording.read().all(SiteDefined.class))
                .flatMap(SiteDefined::stack)
                .noneMatch(frame -> frame.className().startsWith("io.shadowheap.agent."));
    }

    @Test
    void watchModeSeesCollectionsAndAllocationsOnly() throws Exception {
        var recording = new Recording(directory);
        try (var host = Host.start(directory, Churn.class, "-Xmn32m", Host.agent(recording.options("mode=watch")))) {
            host.await(
                    "both",
                    () -> !recording.read().pauses().isEmpty()
                            && recording.read().sitesSeenByRecorder.contains("hosted.Churn"));
        }
        assertThat(recording.read().walks()).isZero();
        assertThat(recording.read().allocatedBytes).isZero();
        assertThat(recording.read().all(ClassDefined.class))
                .allMatch(type -> type.fields().isEmpty());
    }
}
