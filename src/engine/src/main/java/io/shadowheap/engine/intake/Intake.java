package io.shadowheap.engine.intake;

import io.shadowheap.events.RootKind;

/** The events that every source of objects can send. {@link io.shadowheap.events.EventSink} says what they mean. */
public interface Intake {
    void stored(long holderId, int slot, long targetId);

    void slots(long holderId, int firstSlot, long[] targets, int count);

    void root(long rootId, RootKind kind, long targetId, int threadId, int frame);

    void softIdle(long referenceId, long idleMillis);
}
