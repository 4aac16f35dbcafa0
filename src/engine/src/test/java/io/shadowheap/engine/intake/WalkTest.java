package io.shadowheap.engine.intake;

import static io.shadowheap.engine.TestRun.NODE;
import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.engine.TestRun;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.ClassDefined.Kind;
import io.shadowheap.events.Gap;
import io.shadowheap.events.WalkEnded;
import io.shadowheap.events.WalkStarted;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WalkTest {
    private final TestRun run = new TestRun();

    @AfterEach
    void close() {
        run.close();
    }

    @Test
    void aMissedObjectIsNotLiveButComesBackWithoutBeingSentAgain() {
        baselineOfThreeInAChain();

        CycleReport missed = walk(false, () -> run.slots(1, 0));
        CycleReport back = walk(false, () -> run.slots(1, 2));

        assertThat(missed.heap().liveObjects()).isEqualTo(1);
        assertThat(missed.marking().missedBytes()).isEqualTo(48);
        assertThat(back.heap().liveObjects()).isEqualTo(3);
        assertThat(back.cards().get(0).dirtyCards()).isEqualTo(1);
    }

    @Test
    void aForgottenObjectIsFreedAndItsIdCanComeBack() {
        baselineOfThreeInAChain();

        CycleReport forgotten = walk(false, () -> {
            run.slots(2, 0);
            run.engine.forgotten(3);
        });
        CycleReport reused = walk(false, () -> {
            run.slots(2, 3);
            run.engine.found(3, NODE, 1000, 0);
        });

        assertThat(forgotten.marking().missedBytes()).isZero();
        assertThat(reused.heap().objects()).isEqualTo(3);
        assertThat(reused.heap().liveBytes()).isEqualTo(1048);
    }

    @Test
    void nothingOfAWalkCountsUntilItEnds() {
        baselineOfThreeInAChain();

        run.engine.event(new WalkStarted(false));
        run.slots(1, 0);
        run.pass(65);

        assertThat(run.reports.last().cause()).isEqualTo("interval");
        assertThat(run.reports.last().heap().liveObjects()).isEqualTo(3);
    }

    @Test
    void afterAGapThereAreNoFiguresUntilABaseline() {
        baselineOfThreeInAChain();

        run.engine.event(new Gap("the broker was down"));
        run.slots(77, 78);
        walk(false, () -> run.slots(99, 0));
        run.pass(120);
        assertThat(run.reports.cycles).hasSize(1);

        CycleReport fresh = walk(true, () -> {
            run.engine.found(1, NODE, 64, 0);
            run.root(1);
        });
        assertThat(fresh.cycleNo()).isEqualTo(2);
        assertThat(fresh.heap().bytes()).isEqualTo(64);
    }

    @Test
    void aWeakReferentIsReportedAsClearedButKeepsItsEdge() {
        CycleReport report = walk(true, () -> {
            run.engine.found(1, TestRun.classOf(Kind.WEAK_REFERENCE), 32, 1);
            run.engine.found(2, NODE, 24, 0);
            run.slots(1, 2);
            run.root(1);
        });

        assertThat(report.references().get(1).cleared()).isEqualTo(1);
        assertThat(report.heap().liveBytes()).isEqualTo(32);
        assertThat(run.slot(1, 0)).isEqualTo(2);
    }

    @Test
    void anInstanceKeepsItsClassAlive() {
        run.engine.event(new ClassDefined(20, "Plugin", Kind.INSTANCE, List.of(), null, 2, 0));

        CycleReport report = walk(true, () -> {
            run.engine.found(1, 20, 16, 0);
            run.engine.found(2, NODE, 112, 0);
            run.root(1);
        });

        assertThat(report.heap().liveBytes()).isEqualTo(128);
    }

    private void baselineOfThreeInAChain() {
        walk(true, () -> {
            for (int id = 1; id <= 3; id++) {
                run.engine.found(id, NODE, 24, 1);
                run.slots(id, id < 3 ? id + 1 : 0);
            }
            run.root(1);
        });
    }

    private CycleReport walk(boolean baseline, Runnable events) {
        run.engine.event(new WalkStarted(baseline));
        events.run();
        run.engine.event(new WalkEnded(0, 0, 0, null, null, List.of()));
        run.pass(2);
        return run.reports.last();
    }
}
