package io.shadowheap.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import hosted.Shapes;
import io.shadowheap.events.Notice;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShapesIT {
    @TempDir
    Path directory;

    @Test
    void nothingIsLostForGoodWhileObjectsMoveAndCollectionsRun() throws Exception {
        var recording = new Recording(directory);
        try (var host = Host.start(
                directory, Shapes.class, "-XX:TieredStopAtLevel=4", "-Xmx200m", "-Xmn16m", recording.agent())) {
            host.ask("list");
            host.ask("move");
            Replay replay = recording.afterWalks(host, 4);
            assertThat(replay.liveCount(Shapes.Link.class)).isCloseTo(Shapes.LINKS, withinPercentage(0.01));

            host.ask("stop");
            recording.afterWalks(host, 2);
            assertThat(replay.liveCount(Shapes.Link.class)).isEqualTo(Shapes.LINKS);
            assertThat(replay.liveCount(Shapes.Parcel.class)).isEqualTo(Shapes.PARCELS);
        }
        assertThat(recording.liveCountInEngine(Shapes.Parcel.class)).isEqualTo(Shapes.PARCELS);
    }

    /** In this heap the stack has 65,536 entries, and the graph needs more. */
    @Test
    void graphThatOverflowsTheStackIsRescanned() throws Exception {
        var recording = new Recording(directory);
        try (var host = Host.start(directory, Shapes.class, "-Xmx64m", recording.agent())) {
            host.ask("graph");
            Replay replay = recording.afterWalks(host, 2);
            // Some 15 pairs share a hash. Their holders can count twice in a walk during which a collection moves them.
            assertThat(replay.liveCount(Shapes.Vertex.class)).isBetween((long) Shapes.VERTICES, Shapes.VERTICES + 20L);
            assertThat(replay.emptySlotsOf(Shapes.Vertex.class)).isZero();
            assertThat(replay.all(Notice.class)).isEmpty();
        }
    }
}
