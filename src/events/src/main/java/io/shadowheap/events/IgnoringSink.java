package io.shadowheap.events;

/** Ignores every event. Extend it to pick out a few. */
public class IgnoringSink implements EventSink {
    @Override
    public void clock(long micros) {}

    @Override
    public void allocated(long id, int classId, int siteId, long bytes, int slotCount) {}

    @Override
    public void found(long id, int classId, long bytes, int slotCount) {}

    @Override
    public void placed(long id, long address, int classId, long bytes, int slotCount) {}

    @Override
    public void stored(long holderId, int slot, long targetId) {}

    @Override
    public void slots(long holderId, int firstSlot, long[] targets, int count) {}

    @Override
    public void root(long rootId, RootKind kind, long targetId, int threadId, int frame) {}

    @Override
    public void forgotten(long id) {}

    @Override
    public void softIdle(long referenceId, long idleMillis) {}

    @Override
    public void sampled(long sampleId, int classId, int siteId, long weightBytes) {}

    @Override
    public void sampleDied(long sampleId) {}

    @Override
    public void sampleLost(long sampleId) {}

    @Override
    public void sampleFound(long sampleId, long objectId) {}

    @Override
    public void allocationSeen(int classId, int siteId, long weightBytes) {}

    @Override
    public void event(Event event) {}
}
