package io.shadowheap.events;

import java.util.List;

/** An infrequent event. A null component means that the source does not know. */
public sealed interface Event
        permits RunStarted,
                RunEnded,
                JvmDescribed,
                ClassDefined,
                SiteDefined,
                ThreadDefined,
                WalkStarted,
                WalkEnded,
                DumpStarted,
                DumpEnded,
                CycleRequested,
                JvmCollection,
                JvmRegion,
                OldObjectSeen,
                Heartbeat,
                Gap,
                Notice {

    /** Every kind of event. Frames identify a kind by its place here, so new ones go last. */
    List<Class<? extends Event>> TYPES = List.of(
            RunStarted.class,
            RunEnded.class,
            JvmDescribed.class,
            ClassDefined.class,
            SiteDefined.class,
            ThreadDefined.class,
            WalkStarted.class,
            WalkEnded.class,
            DumpStarted.class,
            DumpEnded.class,
            CycleRequested.class,
            JvmCollection.class,
            JvmRegion.class,
            OldObjectSeen.class,
            Heartbeat.class,
            Gap.class,
            Notice.class);
}
