package io.shadowheap.agent.sample;

import io.shadowheap.agent.jvm.HostJvm;
import io.shadowheap.agent.send.Outbox;
import io.shadowheap.events.JvmCollection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts samples and collections in order: births, the deaths that a collection caused, then the collection. The keeper
 * knows of a collection at once and JFR about a second later, so each of the keeper's intervals waits for its report.
 */
final class Timeline {
    /** How far JFR's clock may be ahead of ours. */
    private static final long SLACK_MICROS = 5_000;

    private static final long REPORT_PATIENCE_MICROS = 5_000_000;
    private static final long KEEPER_PATIENCE_MICROS = 1_000_000;

    /** While no collection comes, births are told after this long, so that walks can link them to objects. */
    private static final long BIRTH_DELAY_MICROS = 1_000_000;

    /** What was born before a collection, and after the one before. */
    private record Interval(List<Sample> births, Keeper.Collected end) {}

    private record Report(JvmCollection collection, long arrivedMicros) {}

    private final ArrayDeque<Interval> intervals = new ArrayDeque<>();
    private final ArrayDeque<Report> reports = new ArrayDeque<>();
    private final HostJvm jvm;
    private final Outbox outbox;
    private final SampleLedger ledger;
    private List<Sample> births = new ArrayList<>();
    private long birthsToldMicros;
    private long reportedUntilMicros;
    private long collections;
    private long usedAfterBytes = HostJvm.usedBytes();

    Timeline(HostJvm jvm, Outbox outbox, SampleLedger ledger, long collections) {
        this.jvm = jvm;
        this.outbox = outbox;
        this.ledger = ledger;
        this.collections = collections;
    }

    void born(Sample sample) {
        births.add(sample);
    }

    void collected(Keeper.Collected end) {
        intervals.add(new Interval(births, end));
        births = new ArrayList<>();
        collections++;
    }

    void reported(JvmCollection collection, long nowMicros) {
        reports.add(new Report(collection, nowMicros));
    }

    /** A collection from before then that has no report will get none, and must not hold up later births. */
    void reportedUntil(long micros) {
        reportedUntilMicros = micros;
    }

    /** The samples whose births are not yet in the stream. */
    List<Sample> untold() {
        List<Sample> untold = new ArrayList<>(births);
        intervals.forEach(interval -> untold.addAll(interval.births));
        return untold;
    }

    /** After a gap, tells the living samples again. */
    void startOver() {
        carryOver(ledger.startOver());
    }

    /** Writes all that is in order. */
    void drain(long nowMicros, boolean sampling) {
        while (!reports.isEmpty() && place(reports.getFirst(), nowMicros, sampling)) {
            reports.removeFirst();
        }
        long hopelessMicros = Math.max(reportedUntilMicros, nowMicros - REPORT_PATIENCE_MICROS);
        while (!intervals.isEmpty() && intervals.getFirst().end.noticedMicros() < hopelessMicros) {
            skip(intervals.removeFirst());
        }
        if (!intervals.isEmpty()) {
            birthsToldMicros = nowMicros;
        } else if (sampling && nowMicros - birthsToldMicros >= BIRTH_DELAY_MICROS) {
            long edenBytes = jvm.edenBytes();
            if (jvm.collections() == collections) {
                birthsToldMicros = nowMicros;
                ledger.births(births, edenBytes);
                births.clear();
            }
        }
    }

    /** Returns false if the report must wait for the keeper. */
    private boolean place(Report report, long nowMicros, boolean sampling) {
        JvmCollection collection = report.collection;
        if (sampling && jvm.isCounted(collection)) {
            long endMicros = collection.startMicros() + (long) (collection.durationMillis() * 1000);
            while (!intervals.isEmpty() && intervals.getFirst().end.noticedMicros() < endMicros - SLACK_MICROS) {
                skip(intervals.removeFirst());
            }
            if (!intervals.isEmpty()) {
                tell(intervals.removeFirst(), allocatedBefore(collection));
            } else if (nowMicros - report.arrivedMicros < KEEPER_PATIENCE_MICROS) {
                return false;
            }
            ledger.collected();
            usedAfterBytes = collection.after() == null ? 0 : collection.after().usedBytes();
        }
        outbox.sink().event(collection);
        return true;
    }

    private void tell(Interval interval, long edenBytes) {
        interval.end.deaths().forEach(sample -> sample.dead = true);
        ledger.births(interval.births, edenBytes);
        interval.end.deaths().forEach(ledger::died);
    }

    /** JFR has no report of the collection, as before its stream has started. */
    private void skip(Interval interval) {
        for (Sample sample : interval.end.deaths()) {
            sample.dead = true;
            ledger.died(sample);
        }
        interval.births.removeIf(sample -> sample.dead);
        carryOver(interval.births);
    }

    /** They still give their objects a site, but weigh only their own size, since they are not of this eden. */
    private void carryOver(List<Sample> living) {
        living.forEach(sample -> sample.weightBytes = sample.bytes);
        (intervals.isEmpty() ? births : intervals.getFirst().births).addAll(0, living);
    }

    private long allocatedBefore(JvmCollection collection) {
        JvmCollection.Occupancy before = collection.before();
        if (before == null || jvm.movesConcurrently()) {
            return 0;
        }
        return before.edenBytes() != null ? before.edenBytes() : Math.max(0, before.usedBytes() - usedAfterBytes);
    }
}
