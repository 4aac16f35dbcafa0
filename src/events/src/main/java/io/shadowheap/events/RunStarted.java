package io.shadowheap.events;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The first event of a run. A source repeats it after a {@link Gap}, in case it was lost.
 *
 * @param startEpochMillis the wall time at which the stream's clock read zero
 */
public record RunStarted(
        String name,
        Source source,
        Map<String, String> labels,
        @Nullable Long startEpochMillis) implements Event {

    public enum Source {
        AGENT,
        EXACT,
        DUMP,
        RECORDING,
        GC_LOG
    }
}
