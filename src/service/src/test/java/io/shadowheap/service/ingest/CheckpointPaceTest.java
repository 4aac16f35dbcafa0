package io.shadowheap.service.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CheckpointPaceTest {
    @Test
    void checkpointsOfUnsteadyCostTakeNearlyATenthOfTheWork() {
        var random = new Random(1);
        var pace = new CheckpointPace(Duration.ZERO, 0);
        long work = 0;
        long cost = 0;
        long lastCost = 0;
        for (long footprint = 1 << 20; footprint < 100 << 20; footprint += 1000) {
            long nanos = random.nextInt(10_000_000);
            pace.worked(nanos);
            work += nanos;
            if (pace.isDue(footprint, work + cost)) {
                lastCost = footprint * (1 + random.nextInt(30));
                cost += lastCost;
                pace.spent(lastCost, footprint, work + cost);
            }
        }

        assertThat(cost).isGreaterThan(work / 20);
        assertThat(cost - lastCost).isLessThanOrEqualTo(work / 10);
    }
}
