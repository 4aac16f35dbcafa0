package io.shadowheap.engine.report;

/**
 * One worker's share of one kind of root. Workers that claimed none of a kind have no row.
 *
 * @param use {@code mark} (strong roots), {@code clear} (weak roots of dead objects) or {@code evacuate}
 * @param cleared roots that were removed; for walks and dumps, that would be
 */
public record RootStats(String use, String kind, int worker, long count, long cleared, double millis) {}
