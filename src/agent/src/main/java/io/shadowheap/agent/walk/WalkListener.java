package io.shadowheap.agent.walk;

import io.shadowheap.events.WalkEnded;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** What walks and sampling need of each other. */
public interface WalkListener {
    /** Looks for one sample among the objects. */
    interface Link {
        /** @param idOf gives the id of an object that this walk has seen, or else 0 */
        void make(ToIntFunction<Object> idOf);
    }

    void walkBegins();

    /** @param baseline a positive number that changes when all objects get new ids */
    Iterator<Link> links(int baseline);

    /** What the links of this walk found of the samples. */
    List<WalkEnded.Reached> reached();

    /** The classes that gained instances in each of the last few walks. */
    void growing(Set<String> classNames);

    /** The heap in use after the JVM's last collection, if there was one. */
    @Nullable
    Long usedAfterCollectionBytes();

    /** The time that the application's threads have spent on samples. */
    long samplingNanos();
}
