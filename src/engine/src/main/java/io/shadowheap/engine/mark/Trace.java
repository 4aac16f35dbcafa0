package io.shadowheap.engine.mark;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the workers of one trace share. Plain fields change only while no worker runs. */
final class Trace {
    final MarkSettings settings;
    final MarkScope scope = new MarkScope();
    final GlobalFinger finger = new GlobalFinger(scope);
    final GreyPages pages = new GreyPages();
    final SharedStack stack;
    final SnapshotQueue snapshot;
    final Terminator terminator;
    final Overflow overflow;
    final List<Backlog> backlogs;

    RootRegions rootRegions = new RootRegions(List.of());
    Tracer.Phase phase = Tracer.Phase.PAUSED;

    /** {@link StepEnd#YIELDED} or {@link StepEnd#ABORTED}, while the mutator wants the workers to stop. */
    volatile @Nullable StepEnd interruption;

    /** Whether the mutator waits for the concurrent workers, who then take no rest. */
    volatile boolean awaited;

    /** Written by worker 0, and read once the workers have stopped. */
    int overflows;

    Trace(MarkSettings settings, int workers) {
        this.settings = settings;
        this.stack = new SharedStack(settings.stackEntries());
        this.snapshot = new SnapshotQueue(settings.bufferEntries());
        this.terminator = new Terminator(workers);
        this.overflow = new Overflow(workers);
        this.backlogs = Stream.generate(() -> new Backlog(settings, stack, overflow))
                .limit(workers)
                .toList();
    }

    /** Whether an idle worker might find something. */
    boolean showsWork() {
        for (int worker = 0; worker < backlogs.size(); worker++) {
            if (backlogs.get(worker).hasSpare()) {
                return true;
            }
        }
        return stack.size() > 0 || snapshot.hasBuffers();
    }

    /** Whatever was dropped is marked, so another sweep from the start scans it. */
    void restartAfterOverflow() {
        overflows++;
        stack.clear();
        stack.grow();
        pages.clear(scope);
        finger.reset();
        terminator.reset();
        overflow.acknowledge();
    }
}
