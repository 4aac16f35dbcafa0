package io.shadowheap.engine.cards;

import static io.shadowheap.engine.TestRun.ARRAY;
import static io.shadowheap.engine.TestRun.NODE;
import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.engine.TestRun;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.report.CardStats;
import io.shadowheap.events.CycleRequested;
import java.util.Collections;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CardScanTest {
    private static final int ELEMENTS_PER_CARD = 128;

    private final TestRun run = new TestRun();

    @AfterEach
    void close() {
        run.close();
    }

    @Test
    void anInstanceOverSeveralCardsIsScannedOnceFromItsFirst() {
        promote(NODE, 4096, 500);
        storeYoung(2, 0);
        storeYoung(3, 499);

        CardStats scan = young();

        assertThat(scan.dirtyCards()).isEqualTo(1);
        assertThat(scan.objectsScanned()).isEqualTo(1);
        assertThat(run.reports.last().evacuation().movedObjects()).isEqualTo(2);
    }

    @Test
    void ofAHumongousArrayOnlyTheDirtyCardsAreScanned() {
        int elements = 1 << 20;
        promote(ARRAY, 4L * elements, elements);
        storeYoung(2, 10 * ELEMENTS_PER_CARD);
        storeYoung(3, 11 * ELEMENTS_PER_CARD);
        storeYoung(4, elements - 1);

        CardStats scan = young();

        assertThat(scan.dirtyCards()).isEqualTo(3);
        assertThat(scan.cleanCards()).isEqualTo(elements / ELEMENTS_PER_CARD - 3);
        assertThat(scan.longestDirtyRun()).isEqualTo(2);
        assertThat(scan.alternations()).isEqualTo(3);
        assertThat(run.slot(1, elements - 1)).isEqualTo(4);
    }

    @Test
    void aCardStaysDirtyForAsLongAsItPointsToAYoungObject() {
        promote(NODE, 24, 1);
        storeYoung(2, 0);
        young();
        assertThat(young().dirtyCards()).isEqualTo(1);

        run.slots(1, 0);
        young();
        assertThat(young().dirtyCards()).isZero();
    }

    @Test
    void chunksShrinkTowardsTheEnd() {
        var chunks = ChunkPlan.of(Collections.nCopies(8, Region.NONE), 2048);

        assertThat(chunks.stream().map(chunk -> (chunk.to() - chunk.from()) / 64))
                .containsExactly(32, 32, 32, 32, 16, 16, 16, 16, 8, 8, 8, 8, 4, 4, 4, 4, 4, 4, 4, 4);
    }

    private void promote(int classId, long bytes, int slots) {
        run.engine.allocated(1, classId, 0, bytes, slots);
        run.root(1);
        run.engine.event(new CycleRequested(CycleRequested.Kind.FULL));
    }

    private void storeYoung(long id, int slot) {
        run.engine.allocated(id, NODE, 0, 16, 0);
        run.engine.stored(1, slot, id);
    }

    private CardStats young() {
        run.engine.event(new CycleRequested(CycleRequested.Kind.YOUNG));
        return run.reports.last().cards().get(0);
    }
}
