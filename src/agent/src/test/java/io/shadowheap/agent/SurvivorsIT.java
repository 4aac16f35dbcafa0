package io.shadowheap.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import hosted.Churn;
import io.shadowheap.events.JvmCollection;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs alone: where the keeper waits long for a processor, some dead samples count as survivors. */
@Isolated
class SurvivorsIT {
    @TempDir
    Path directory;

    /** Of each 216 bytes, an entry is 136, and one entry in three outlives its eden. */
    @ParameterizedTest
    @ValueSource(strings = {"-XX:SurvivorRatio=32", "-XX:MaxTenuringThreshold=1"})
    void survivorsAreEstimatedThoughReferencesWouldBePromoted(String trap) throws Exception {
        var recording = new Recording(directory);
        String agent = Host.agent(recording.options("walk=1h"));
        String[] options = {"-XX:+UseG1GC", "-Xmx400m", "-Xmn32m", "-Dkeep=3", "-Dentries=200000", trap, agent};
        try (var host = Host.start(directory, Churn.class, options)) {
            host.await("collections", () -> recording.read().pauses().size() >= 120);
        }
        Replay replay = recording.read();
        long edenBytes = 0;
        long survivingBytes = 0;
        for (JvmCollection collection : replay.pauses()) {
            edenBytes += collection.before().edenBytes();
            survivingBytes += replay.survivingBytes.get(collection);
        }
        assertThat(replay.allocatedBytes).isCloseTo(edenBytes, withinPercentage(15));
        assertThat((double) survivingBytes / edenBytes).isCloseTo(136.0 / 216 / 3, withinPercentage(30));
    }
}
