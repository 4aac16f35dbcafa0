package io.shadowheap.agent.walk;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MemoryCapTest {
    private static final long MIB = 1 << 20;

    @Test
    void leavesTheContainerRoomForTheWholeHeap() {
        var cap = MemoryCap.of(null, 768 * MIB, 1024 * MIB, 150 * MIB);
        assertThat(cap.bytes()).isEqualTo((1024 - 768 - 150 - 48) * MIB);
        assertThat(cap.explain(240 * MIB)).contains("58 MiB", "Raise the container's limit, or lower -Xmx, by 222 MiB");
    }

    @Test
    void settingCannotExceedTheContainer() {
        assertThat(MemoryCap.of(4096 * MIB, 1000 * MIB, 1024 * MIB, 150 * MIB).bytes())
                .isZero();
    }

    @Test
    void withoutAContainerTheHeapsMaximumIsTheCap() {
        assertThat(MemoryCap.of(null, 768 * MIB, null, 150 * MIB).bytes()).isEqualTo(768 * MIB);
    }
}
