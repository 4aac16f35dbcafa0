package io.shadowheap.events;

/**
 * Receives the events of one run, in order, from one thread at a time. Frequent events are methods with primitive
 * arguments, so that none allocates; the rest are {@link Event} records.
 *
 * <p>A run's objects all enter in one way: {@link #allocated}, {@link #found} or {@link #placed}. Object ids are
 * positive, and {@link #NULL} is the null reference. Ids that are dense from 1 take the least room and time. A class,
 * site or thread is defined before its id is used; 0 stands for an unknown site or thread.
 */
public interface EventSink {
    long NULL = 0;
    int UNKNOWN = 0;

    /** The most targets in one {@link #slots} event. */
    int MAX_SLOTS_PER_EVENT = 4096;

    /** Sets the stream's time, in microseconds since the run began. A step backwards is ignored. */
    void clock(long micros);

    /**
     * A new object of an exact stream, with all slots null. As in a JVM, any allocation can start a cycle: an object
     * must be reachable by the time of the next one. The id of an unreachable object may be used again.
     */
    void allocated(long id, int classId, int siteId, long bytes, int slotCount);

    /**
     * An object that this walk met for the first time, with all slots null. A walk is applied as a whole at its end, so
     * its events may name objects that it finds later.
     */
    void found(long id, int classId, long bytes, int slotCount);

    /**
     * An object of a dump, with all slots null. Addresses ascend and objects do not overlap. A dump places an object
     * before any slot or root names it.
     */
    void placed(long id, long address, int classId, long bytes, int slotCount);

    /** Stores a reference. */
    void stored(long holderId, int slot, long targetId);

    /** Stores {@code targets[0..count)} from {@code firstSlot} on. The sink does not keep the array. */
    void slots(long holderId, int firstSlot, long[] targets, int count);

    /**
     * Sets the root that the source calls {@code rootId}, or removes it if the target is {@link #NULL}.
     *
     * @param frame index into the thread's {@link ThreadDefined#stack}, or -1
     */
    void root(long rootId, RootKind kind, long targetId, int threadId, int frame);

    /** Several walks in a row, this one the last, missed a found object. Later walks may use its id again. */
    void forgotten(long id);

    /** How long ago the application last read a soft reference. */
    void softIdle(long referenceId, long idleMillis);

    /**
     * An allocation that stands for {@code weightBytes}, and whose death will be reported. Samples have their own ids.
     * They are sent in order of birth, before the first {@link JvmCollection} that they lived to see. The class may be
     * {@link #UNKNOWN}.
     * A weight above half of {@link JvmDescribed#regionBytes} means a humongous object, which is born old.
     */
    void sampled(long sampleId, int classId, int siteId, long weightBytes);

    /** The sample dies in the next {@link JvmCollection} of the stream. A sample not reported dead has survived. */
    void sampleDied(long sampleId);

    /** The source stops following a sample, whose fate stays unknown. */
    void sampleLost(long sampleId);

    /** The sample is the object that the current walk, or an earlier one, found as {@code objectId}. */
    void sampleFound(long sampleId, long objectId);

    /** An allocation that stands for {@code weightBytes}, and whose death will not be reported. */
    void allocationSeen(int classId, int siteId, long weightBytes);

    void event(Event event);
}
