package io.shadowheap.engine.report;

import java.util.List;

/**
 * One type of reference in one cycle. For walks and dumps the JVM decides, and these say what we would clear.
 *
 * @param type {@code soft}, {@code weak}, {@code final} or {@code phantom}
 * @param cleared a final reference is enqueued, but never cleared
 */
public record ReferenceStats(
        String type, long discovered, long cleared, long enqueued, double balanceMillis, List<Work> work) {

    /** @param phase {@code policy}, {@code drop-live}, {@code clear} or {@code keep-alive} */
    public record Work(String phase, int worker, double millis) {}
}
