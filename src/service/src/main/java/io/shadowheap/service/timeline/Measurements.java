package io.shadowheap.service.timeline;

import io.shadowheap.engine.compare.CollectionRates;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.EvacuationStats;
import io.shadowheap.engine.report.MarkingStats;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.events.Event;
import io.shadowheap.events.Gap;
import io.shadowheap.events.Heartbeat;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmCollection.Occupancy;
import io.shadowheap.events.WalkEnded;
import org.jspecify.annotations.Nullable;

/** Puts a run's reports on a timeline, a batch at a time. Not thread-safe. */
public final class Measurements implements ReportSink {
    /** Shorter intervals give rates that are mostly the clock's rounding, so their bytes go to the next one. */
    private static final long SHORTEST_RATE_MICROS = 10_000;

    private final Rate allocation = new Rate(Series.JVM_ALLOCATED_BYTES_PER_SECOND);
    private final Rate promotion = new Rate(Series.JVM_PROMOTED_BYTES_PER_SECOND);
    private Timeline batch = new Timeline(Timeline.FINEST_SHIFT);
    private Extent extent = Extent.EMPTY;
    private CollectionRates totals = new CollectionRates();
    private boolean heartbeatsCountAllocation;

    /** The stream times that measurements span, and the JVM's collections among them. */
    public record Extent(long firstMicros, long lastMicros, long collections, double pauseMillis) {
        static final Extent EMPTY = new Extent(Long.MAX_VALUE, 0, 0, 0);

        public boolean isEmpty() {
            return firstMicros > lastMicros;
        }

        private Extent plus(long micros, long moreCollections, double moreMillis) {
            return new Extent(
                    Math.min(firstMicros, micros),
                    Math.max(lastMicros, micros),
                    collections + moreCollections,
                    pauseMillis + moreMillis);
        }
    }

    /** What the rates remember from one batch to the next. */
    public record State(
            CollectionRates totals, boolean heartbeatsCountAllocation, Reading allocation, Reading promotion) {}

    /** A total, and when it was reached. */
    public record Reading(long micros, long bytes) {}

    public State state() {
        return new State(totals, heartbeatsCountAllocation, allocation.last(), promotion.last());
    }

    public void restore(State state) {
        totals = state.totals;
        heartbeatsCountAllocation = state.heartbeatsCountAllocation;
        allocation.resume(state.allocation);
        promotion.resume(state.promotion);
    }

    /** Lets the rates follow an event whose measurements are stored already. */
    public void replayed(long micros, Event event) {
        Timeline keptBatch = batch;
        Extent keptExtent = extent;
        startBatch();
        observed(micros, event);
        batch = keptBatch;
        extent = keptExtent;
    }

    public Timeline batch() {
        return batch;
    }

    /** Of the batch. */
    public Extent extent() {
        return extent;
    }

    public void startBatch() {
        batch = new Timeline(Timeline.FINEST_SHIFT);
        extent = Extent.EMPTY;
    }

    @Override
    public void cycle(CycleReport report) {
        long micros = report.endMicros();
        Long liveBytes = report.heap().liveBytes();
        MarkingStats marking = report.marking();
        add(Series.LIVE_BYTES, micros, liveBytes);
        if (marking != null && liveBytes != null && marking.jvmLiveBytes() != null) {
            add(Series.UNEXPLAINED_BYTES, micros, marking.jvmLiveBytes() - liveBytes);
            add(Series.MISSED_BYTES, micros, marking.missedBytes());
        }
        EvacuationStats evacuation = report.evacuation();
        if (evacuation != null && evacuation.tellsSurvival()) {
            add(Series.PREDICTED_SURVIVING_BYTES, micros, evacuation.predictedSurvivingBytes());
            add(Series.SURVIVING_BYTES, micros, evacuation.survivingBytes());
        }
    }

    @Override
    public void observed(long micros, Event event) {
        if (event instanceof JvmCollection collection) {
            collection(collection);
        } else if (event instanceof Heartbeat heartbeat) {
            heartbeat(micros, heartbeat);
        } else if (event instanceof WalkEnded walk) {
            add(Series.WALK_MICROS, micros, Math.round(walk.millis() * 1000));
            add(Series.WALK_CPU_MICROS, micros, Math.round(walk.cpuMillis() * 1000));
            add(Series.WALK_OBJECTS, micros, walk.objects());
        } else if (event instanceof Gap) {
            add(Series.GAPS, micros, 1);
            totals = new CollectionRates();
            allocation.restart();
            promotion.restart();
        }
    }

    private void collection(JvmCollection collection) {
        long micros = Math.max(0, collection.startMicros());
        add(Series.JVM_PAUSE_MICROS, micros, Math.round(collection.pauseMillis() * 1000));
        extent = extent.plus(micros + Math.round(collection.durationMillis() * 1000), 1, collection.pauseMillis());
        Occupancy before = collection.before();
        Occupancy after = collection.after();
        if (before == null || after == null || !totals.showsHeapSize(collection)) {
            return;
        }
        add(Series.JVM_BEFORE_BYTES, micros, before.usedBytes());
        add(Series.JVM_AFTER_BYTES, micros, after.usedBytes());
        add(Series.JVM_COMMITTED_BYTES, micros, after.committedBytes());
        if (collection.kind() != JvmCollection.Kind.CONCURRENT) {
            totals.add(collection);
            promotion.reached(micros, totals.promotedBytes());
            if (!heartbeatsCountAllocation) {
                allocation.reached(micros, totals.allocatedBytes());
            }
        }
    }

    private void heartbeat(long micros, Heartbeat heartbeat) {
        add(Series.JVM_RESIDENT_BYTES, micros, heartbeat.residentBytes());
        add(Series.JVM_CONTAINER_USED_BYTES, micros, heartbeat.containerUsedBytes());
        add(Series.JVM_CONTAINER_LIMIT_BYTES, micros, heartbeat.containerLimitBytes());
        add(Series.JVM_METASPACE_BYTES, micros, heartbeat.metaspaceBytes());
        add(Series.JVM_DIRECT_BUFFER_BYTES, micros, heartbeat.directBufferBytes());
        add(Series.JVM_THREADS, micros, heartbeat.threads());
        add(Series.AGENT_BYTES, micros, heartbeat.agentBytes());
        if (heartbeat.allocatedBytes() != null && !heartbeatsCountAllocation) {
            heartbeatsCountAllocation = true;
            allocation.restart();
        }
        allocation.reached(micros, heartbeat.allocatedBytes());
    }

    private void add(Series series, long micros, @Nullable Number value) {
        if (value != null) {
            batch.add(series, micros, value.longValue(), 1);
            extent = extent.plus(micros, 0, 0);
        }
    }

    /** How fast a total rises. */
    private final class Rate {
        private final Series series;
        private long sinceMicros = -1;
        private long bytes;

        Rate(Series series) {
            this.series = series;
        }

        Reading last() {
            return new Reading(sinceMicros, bytes);
        }

        void resume(Reading last) {
            sinceMicros = last.micros;
            bytes = last.bytes;
        }

        void restart() {
            sinceMicros = -1;
        }

        void reached(long micros, @Nullable Long totalBytes) {
            long elapsed = micros - sinceMicros;
            if (totalBytes == null || (sinceMicros >= 0 && elapsed < SHORTEST_RATE_MICROS)) {
                return;
            }
            if (sinceMicros >= 0) {
                long perSecond = Math.round(Math.max(0, totalBytes - bytes) * 1e6 / elapsed);
                batch.add(series, micros, perSecond, Math.round(elapsed / 1000.0));
                extent = extent.plus(micros, 0, 0);
            }
            sinceMicros = micros;
            bytes = totalBytes;
        }
    }
}
