package io.shadowheap.engine.work;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Times the nested phases of one cycle. A phase that runs twice adds up. */
public final class PhaseClock {
    private final Map<String, Long> nanosByPath = new LinkedHashMap<>();
    private String prefix = "";

    public static double millis(long nanos) {
        return nanos / 1e6;
    }

    public void time(String phase, Runnable work) {
        call(phase, () -> {
            work.run();
            return phase;
        });
    }

    public <T> T call(String phase, Supplier<T> work) {
        add(phase, 0); // Takes its place ahead of its parts.
        String outer = prefix;
        prefix = outer + phase + "/";
        long start = System.nanoTime();
        try {
            return work.get();
        } finally {
            prefix = outer;
            add(phase, System.nanoTime() - start);
        }
    }

    /** Counts time that was measured elsewhere. */
    public void add(String phase, long nanos) {
        nanosByPath.merge(prefix + phase, nanos, Long::sum);
    }

    /** In the order in which the phases began. */
    public Map<String, Long> nanosByPath() {
        return Collections.unmodifiableMap(nanosByPath);
    }
}
