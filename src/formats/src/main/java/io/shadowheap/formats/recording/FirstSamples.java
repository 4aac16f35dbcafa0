package io.shadowheap.formats.recording;

import io.shadowheap.jfr.JfrMapping;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;

/** A thread's first allocation sample weighs all that it has allocated, which for an older thread may be days of it. */
final class FirstSamples {
    static final String THREAD_START_EVENT = "jdk.ThreadStart";

    private final LongSet startedOrSampled = new LongOpenHashSet();

    void started(RecordedEvent threadStart) {
        RecordedThread thread = threadStart.getThread("thread");
        if (thread != null) {
            startedOrSampled.add(thread.getId());
        }
    }

    /** A virtual thread's samples are weighed by its carrier, which the event does not name. */
    boolean reachesBeforeTheRecording(RecordedEvent event) {
        if (!event.getEventType().getName().equals(JfrMapping.ALLOCATION_EVENT)) {
            return false;
        }
        RecordedThread thread = event.getThread();
        return thread != null
                && !(thread.hasField("virtual") && thread.getBoolean("virtual"))
                && startedOrSampled.add(thread.getId());
    }
}
