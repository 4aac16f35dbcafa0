package io.shadowheap.agent.walk;

import java.util.Iterator;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** What walks and sampling need of each other. */
public interface WalkListener {
    /** Ties one sample to its object. */
    interface Link {
        /** @param idOf gives the id of an object that this walk has seen, or else 0 */
        void make(ToIntFunction<Object> idOf);
    }

    /** @param baseline a positive number that changes when all objects get new ids */
    Iterator<Link> links(int baseline);

    /** The classes that gained instances in each of the last few walks. */
    void growing(Set<String> classNames);

    /** The heap in use after the JVM's last collection, if there was one. */
    @Nullable
    Long usedAfterCollectionBytes();

    /** The time that the application's threads have spent on samples. */
    long samplingNanos();
}
