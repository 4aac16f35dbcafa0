package io.shadowheap.engine.intake;

import io.shadowheap.engine.cycle.Collector;
import io.shadowheap.engine.cycle.RunState;
import io.shadowheap.engine.heap.DumpLayout;
import io.shadowheap.engine.heap.Footprint;
import io.shadowheap.engine.heap.Header;

/** One heap dump, which is marked where it lies. Nothing in it is ever moved or freed. */
public final class DumpIntake extends DirectIntake {
    private final DumpLayout layout;
    private final Footprint footprint;

    DumpIntake(RunState run, Collector collector) {
        super(run, collector, "the dump has not placed it");
        this.layout = new DumpLayout(collector.heap().objects());
        this.footprint = collector.heap().objects().footprint();
    }

    public void placed(long id, long address, int classId, long bytes, int slotCount) {
        long header = run.classes().header(classId) | Header.KEPT;
        footprint.admit(header, bytes, slotCount);
        bindNew(checkedId(id), layout.place(address, header, bytes, slotCount));
    }

    void end(boolean traceable) {
        layout.finish();
        collector.markDump(traceable);
    }
}
