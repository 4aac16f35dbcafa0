package io.shadowheap.engine.intake;

import static io.shadowheap.engine.TestRun.NODE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.shadowheap.engine.TestRun;
import io.shadowheap.engine.report.RegionLiveness;
import io.shadowheap.events.DumpEnded;
import io.shadowheap.events.DumpStarted;
import io.shadowheap.events.RootKind;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DumpTest {
    private static final long MIB = 1 << 20;
    private static final long BASE = 0x7_0000_0000L;

    private final TestRun run = new TestRun();

    @AfterEach
    void close() {
        run.close();
    }

    @Test
    void objectsAreSpreadOverTheRegionsThatTheyCover() {
        run.engine.event(new DumpStarted(MIB, true));
        run.engine.placed(1, BASE + 4096, NODE, 24, 2);
        run.engine.placed(2, BASE + MIB - 100, NODE, 300, 0);
        run.engine.placed(3, BASE + MIB + 1000, NODE, 16, 0);
        run.engine.placed(4, BASE + 10 * MIB, NODE, 2 * MIB + 8, 0);
        run.slots(1, 2, 4);
        run.engine.root(1, RootKind.CODE, 1, 0, -1);
        run.engine.event(new DumpEnded(true));

        assertThat(run.reports.last().regions())
                .extracting(
                        region -> (region.start() - BASE) / MIB,
                        RegionLiveness::type,
                        RegionLiveness::usedBytes,
                        RegionLiveness::liveBytes,
                        RegionLiveness::codeRoots)
                .containsExactly(
                        tuple(0L, "unknown", 124L, 124L, 1),
                        tuple(1L, "unknown", 216L, 200L, 0),
                        tuple(10L, "humongous-start", MIB, MIB, 0),
                        tuple(11L, "humongous-continuation", MIB, MIB, 0),
                        tuple(12L, "humongous-continuation", 8L, 8L, 0));
    }

    @Test
    void aDumpWithoutItsRootsHasCountsAndNoLiveness() {
        run.engine.event(new DumpStarted(MIB, true));
        run.engine.placed(1, BASE, NODE, 24, 0);
        run.engine.event(new DumpEnded(false));

        assertThat(run.reports.last().heap().bytes()).isEqualTo(24);
        assertThat(run.reports.last().heap().liveBytes()).isNull();
        assertThat(run.reports.last().regions()).isEmpty();
    }

    @Test
    void idsDoNotCarryOverToTheNextDump() {
        for (int bytes : new int[] {24, 48}) {
            run.engine.event(new DumpStarted(MIB, true));
            run.engine.placed(1, BASE, NODE, bytes, 0);
            run.root(1);
            run.engine.event(new DumpEnded(true));
        }

        assertThat(run.reports.cycles)
                .extracting(cycle -> cycle.heap().liveBytes())
                .containsExactly(24L, 48L);
    }
}
