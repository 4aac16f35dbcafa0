package io.shadowheap.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.Reports;
import io.shadowheap.engine.RestartingEngine;
import io.shadowheap.events.generate.ExactStreamGenerator;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CheckpointTest {
    private static final EngineSettings SETTINGS = EngineSettings.defaults();
    private static final ExactStreamGenerator STREAM = new ExactStreamGenerator(3, 30_000);

    @Test
    void aRestoredRunGoesOnAsIfNothingHadHappened() {
        var undisturbed = new Reports();
        var disturbed = new Reports();
        STREAM.emit("run", 1_500_000, new Engine(SETTINGS, undisturbed));
        try (var engine = new RestartingEngine(SETTINGS, disturbed, 70_001)) {
            STREAM.emit("run", 1_500_000, engine.sink());
            assertThat(engine.restarts()).isGreaterThan(10);
        }

        assertThat(disturbed.withoutTimings()).isEqualTo(undisturbed.withoutTimings());
        assertThat(disturbed.sites).isEqualTo(undisturbed.sites);
    }

    @Test
    void aChangedMissingOrForeignPartIsRefused() {
        List<byte[]> parts = checkpointAfter(300_000);
        assertThat(parts).hasSizeGreaterThan(2);
        var changed = new ArrayList<>(parts);
        changed.set(1, parts.get(1).clone());
        changed.get(1)[100] ^= 1;
        var mixed = new ArrayList<>(parts);
        mixed.set(1, checkpointAfter(400_000).get(1));

        for (List<byte[]> damaged :
                List.of(changed, mixed, parts.subList(0, 2), parts.subList(1, parts.size()), List.<byte[]>of())) {
            assertThatThrownBy(() -> Engine.restore(SETTINGS, new Reports(), damaged.iterator()))
                    .isInstanceOf(DamagedCheckpointException.class);
        }
    }

    private static List<byte[]> checkpointAfter(int events) {
        var parts = new ArrayList<byte[]>();
        var engine = new Engine(SETTINGS, new Reports());
        STREAM.emit("run", events, engine);
        engine.checkpoint(parts::add);
        return parts;
    }
}
