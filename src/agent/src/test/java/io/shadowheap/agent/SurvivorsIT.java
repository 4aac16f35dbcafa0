package io.shadowheap.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import hosted.Churn;
import io.shadowheap.events.JvmCollection;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Runs alone: where the keeper waits long for a processor, some dead samples count as survivors. */
@Isolated
class SurvivorsIT {
    private static final int COLLECTIONS = 120;

    @TempDir
    Path directory;

    @Test
    void survivorsAreEstimatedThoughReferencesWouldBePromoted() throws Exception {
        var overflowing = new Recording(directory);
        var tenuring = new Recording(directory);
        try (Host first = start(overflowing, "-XX:SurvivorRatio=32");
                Host second = start(tenuring, "-XX:MaxTenuringThreshold=1")) {
            first.await("collections", () -> overflowing.read().pauses().size() >= COLLECTIONS);
            second.await("collections", () -> tenuring.read().pauses().size() >= COLLECTIONS);
        }
        assertEstimated(overflowing.read());
        assertEstimated(tenuring.read());
    }

    private Host start(Recording recording, String trap) throws IOException {
        String agent = Host.agent(recording.options("walk=1h"));
        String[] options = {"-XX:+UseG1GC", "-Xmx400m", "-Xmn32m", "-Dkeep=3", "-Dentries=200000", trap, agent};
        return Host.start(directory, Churn.class, options);
    }

    /** Of each 216 bytes, an entry is 136, and one entry in three outlives its eden. */
    private static void assertEstimated(Replay replay) {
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
