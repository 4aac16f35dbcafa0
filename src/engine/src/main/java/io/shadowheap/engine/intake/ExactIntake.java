package io.shadowheap.engine.intake;

import io.shadowheap.engine.cycle.Cause;
import io.shadowheap.engine.cycle.Collector;
import io.shadowheap.engine.cycle.RunState;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.CycleRequested;

/** An exact stream: every allocation and store, applied as it comes. Reachability alone decides what dies. */
public final class ExactIntake extends DirectIntake {
    private final ShadowHeap heap;

    ExactIntake(RunState run, Collector collector) {
        super(run, collector, "it was never allocated, or a cycle found it unreachable and freed it");
        this.heap = collector.heap().objects();
    }

    public void allocated(long id, int classId, int siteId, long bytes, int slotCount) {
        checkedId(id);
        long header = run.classes().header(classId);
        if (heap.isHumongous(bytes) || !heap.eden().fits(bytes, slotCount)) {
            heap.footprint().check(header, bytes, slotCount);
            collector.makeRoom(bytes);
        }
        int account = run.ledger().allocated(siteId, classId, bytes);
        int node = mutator.place(heap.eden(), header, bytes, slotCount, id, account);
        ids.put(id, node);
        if (Header.isActiveReference(header) && Header.kind(header) == ClassDefined.Kind.SOFT_REFERENCE) {
            softIdle(id, 0);
        }
    }

    public void request(CycleRequested.Kind kind) {
        switch (kind) {
            case YOUNG -> collector.young(Cause.REQUESTED);
            case MARK -> collector.startMarking(Cause.REQUESTED);
            case FULL -> collector.full(Cause.REQUESTED);
        }
    }
}
