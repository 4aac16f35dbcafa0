package io.shadowheap.service.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ThinnedTest {
    @Test
    void keepsTheFirstTheLatestAndEvenStepsBetween() {
        var thinned = new Thinned<Integer>(8);
        for (int latest = 0; latest < 500; latest++) {
            thinned.add(latest);

            List<Integer> items = thinned.items();
            assertThat(items).startsWith(0).endsWith(latest).hasSizeBetween(Math.min(latest + 1, 5), 8);
            for (int index = 1; index < items.size() - 1; index++) {
                assertThat(items.get(index)).isEqualTo(index * items.get(1));
            }
        }
    }
}
