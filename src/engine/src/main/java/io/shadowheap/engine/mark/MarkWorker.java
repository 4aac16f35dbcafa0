package io.shadowheap.engine.mark;

import io.shadowheap.engine.work.Crew.Progress;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One worker's course through a trace, in steps that never block.
 *
 * <pre>
 * root regions ─▶ MARKING ⇄ IDLE ─▶ DONE
 *                  ▲    └─────┴─ overflow ─▶ STOPPING ─▶ RESETTING ─┐
 *                  └─────────────────────────────────────────────────┘
 * </pre>
 */
final class MarkWorker {
    private enum State {
        MARKING,
        IDLE,
        STOPPING,
        RESETTING,
        DONE
    }

    private final int id;
    private final Trace trace;
    private final Backlog backlog;
    private final Scanner scanner;
    private State state = State.DONE;
    private int meeting;
    private long idleSince;
    private long rootRegionNanos;

    MarkWorker(int id, Trace trace, ReferenceDiscovery discovery) {
        this.id = id;
        this.trace = trace;
        this.backlog = trace.backlogs.get(id);
        this.scanner = new Scanner(id, trace, discovery);
    }

    Scanner scanner() {
        return scanner;
    }

    long takeRootRegionNanos() {
        long nanos = rootRegionNanos;
        rootRegionNanos = 0;
        return nanos;
    }

    void wake() {
        state = State.MARKING;
    }

    /** Time in which no step could run is not time spent on termination. */
    void resume() {
        idleSince = System.nanoTime();
    }

    Progress step() {
        if (state != State.DONE && trace.interruption == StepEnd.ABORTED) {
            backlog.counters().steps[StepEnd.ABORTED.ordinal()]++;
            state = State.DONE;
        }
        return switch (state) {
            case MARKING -> trace.rootRegions.areScanned() ? markingStep() : rootRegionStep();
            case IDLE -> idleStep();
            case STOPPING -> resetOnceAllStopped();
            case RESETTING -> restartOnceAllReset();
            case DONE -> Progress.DONE;
        };
    }

    Progress rootRegionStep() {
        long start = System.nanoTime();
        if (!trace.rootRegions.scanNext(scanner.marker())) {
            return Progress.WAITING;
        }
        long nanos = System.nanoTime() - start;
        rootRegionNanos += nanos;
        backlog.counters().nanos += nanos;
        return Progress.WORKED;
    }

    private Progress markingStep() {
        long start = System.nanoTime();
        if (trace.settings.forcedOverflow().now(trace.phase)) {
            trace.overflow.signal();
        }
        StepEnd end = mark(start + trace.settings.stepNanos());
        long nanos = System.nanoTime() - start;
        backlog.counters().nanos += nanos;
        backlog.counters().steps[end.ordinal()]++;
        switch (end) {
            case FINISHED -> {
                state = State.IDLE;
                idleSince = start + nanos;
                trace.terminator.offer();
            }
            case OVERFLOWED -> stopForOverflow();
            case ABORTED -> state = State.DONE;
            case YIELDED -> {
                return Progress.WAITING;
            }
            case QUOTA_USED, BUFFERS_WAITING -> rest(nanos);
        }
        return Progress.WORKED;
    }

    private StepEnd mark(long deadline) {
        int budget = trace.settings.workPerClockCheck();
        while (true) {
            int work = drainBuffers(budget);
            for (int done = 1; work < budget && done > 0; work += done) {
                done = workOnce(budget - work);
            }
            if (trace.overflow.isSignalled()) {
                return StepEnd.OVERFLOWED;
            }
            if (work < budget) {
                return trace.snapshot.hasBuffers() ? StepEnd.BUFFERS_WAITING : StepEnd.FINISHED;
            }
            StepEnd cause = causeToStop(deadline);
            if (cause != null) {
                return cause;
            }
        }
    }

    private @Nullable StepEnd causeToStop(long deadline) {
        StepEnd interruption = trace.interruption;
        if (interruption != null) {
            return interruption;
        }
        if (System.nanoTime() - deadline >= 0) {
            return StepEnd.QUOTA_USED;
        }
        return trace.snapshot.hasBuffers() ? StepEnd.BUFFERS_WAITING : null;
    }

    private int drainBuffers(int budget) {
        int work = 0;
        for (int[] buffer; work < budget && (buffer = trace.snapshot.take()) != null; work += buffer.length) {
            scanner.marker().reachAll(buffer, 0, buffer.length);
            backlog.counters().buffersDrained++;
        }
        return work;
    }

    /** Sweeps, or else takes an entry of a queue; returns how much it did, or 0 if it found none. */
    private int workOnce(int budget) {
        int work = scanner.sweep(budget);
        if (work > 0) {
            return work;
        }
        long entry = backlog.take();
        int workers = trace.backlogs.size();
        for (int distance = 1; entry == WorkQueue.EMPTY && distance < workers; distance++) {
            if (backlog.stealFrom(trace.backlogs.get((id + distance) % workers))) {
                entry = backlog.take();
            }
        }
        return entry == WorkQueue.EMPTY ? 0 : scanner.take(entry, budget);
    }

    private void rest(long workedNanos) {
        double overhead = trace.settings.overhead();
        if (overhead < 1 && trace.phase == Tracer.Phase.CONCURRENT && !trace.awaited) {
            LockSupport.parkNanos((long) (workedNanos * (1 / overhead - 1)));
        }
    }

    private Progress idleStep() {
        long now = System.nanoTime();
        backlog.counters().terminationNanos += now - idleSince;
        idleSince = now;
        if (trace.terminator.isAgreed()) {
            state = State.DONE;
            return Progress.DONE;
        }
        if (trace.overflow.isSignalled()) {
            stopForOverflow();
        } else if (trace.showsWork() && trace.terminator.withdraw()) {
            state = State.MARKING;
        }
        return state == State.IDLE ? Progress.WAITING : Progress.WORKED;
    }

    private void stopForOverflow() {
        state = State.STOPPING;
        meeting = trace.overflow.arrive();
    }

    /** Past the first meeting nobody touches shared work, so it can be reset. */
    private Progress resetOnceAllStopped() {
        if (!trace.overflow.allArrived(meeting)) {
            return Progress.WAITING;
        }
        scanner.dropWork();
        if (id == 0) {
            trace.restartAfterOverflow();
        }
        state = State.RESETTING;
        meeting = trace.overflow.arrive();
        return Progress.WORKED;
    }

    /** Past the second, the reset is whole. Remark gives up here, and leaves the restart to concurrent marking. */
    private Progress restartOnceAllReset() {
        if (!trace.overflow.allArrived(meeting)) {
            return Progress.WAITING;
        }
        state = trace.phase == Tracer.Phase.REMARK ? State.DONE : State.MARKING;
        return Progress.WORKED;
    }
}
