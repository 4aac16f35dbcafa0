package io.shadowheap.engine.whatif;

import io.shadowheap.engine.report.SiteStats;
import io.shadowheap.events.Heartbeat;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.WalkEnded;
import java.util.List;

/**
 * What a stretch of a run without gaps tells about lifetimes. Lists are in the order of time, and all but the collections may be
 * empty.
 *
 * @param heartbeats the stretch's first ones, in which classes are loaded and hooked, and its last
 * @param edenRates for some young cycles that followed samples, what survived of each eden region, the newest first
 */
public record Evidence(
        JvmDescribed jvm,
        List<JvmCollection> collections,
        List<Walk> walks,
        List<Marking> markings,
        List<Beat> heartbeats,
        List<List<Double>> edenRates,
        List<SiteStats> sites,
        boolean leaking) {

    /** The latest so many are enough, and keep an answer quick. */
    public static final int MAX_COLLECTIONS = 5000;

    public static final int FIRST_HEARTBEATS = 120;
    public static final int MAX_WALKS = 200;
    public static final int MAX_EDEN_RATES = 200;

    boolean hasSamples() {
        return walks.stream().anyMatch(walk -> !walk.end().reached().isEmpty());
    }

    public record Walk(long endMicros, WalkEnded end) {
        long startMicros() {
            return endMicros - Math.round(end.millis() * 1000);
        }
    }

    public record Beat(long micros, Heartbeat figures) {}

    /** One of ours, of a walk. */
    public record Marking(long micros, long liveBytes) {}
}
