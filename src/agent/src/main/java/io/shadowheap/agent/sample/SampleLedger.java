package io.shadowheap.agent.sample;

import io.shadowheap.agent.send.Catalog;
import io.shadowheap.agent.send.Outbox;
import io.shadowheap.events.EventSink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Writes samples into the stream, so that their weights add up to what the JVM really allocated. */
final class SampleLedger {
    private static final int STAND_INS = 256;

    /** An allocation that JFR saw, and that no hook would. */
    private record StandIn(int classId, int siteId, long weightBytes) {}

    private final Set<Sample> followed = new LinkedHashSet<>();
    private final ArrayDeque<StandIn> standIns = new ArrayDeque<>();
    private final Outbox outbox;
    private final Catalog catalog;
    private final long humongousBytes;
    private final long fillerBytes;
    private long standInCreditBytes;
    private long lastId;

    /** Since the last collection. */
    private long toldBytes;

    /** @param regionBytes G1's, or 0 */
    SampleLedger(Outbox outbox, Catalog catalog, long regionBytes) {
        this.outbox = outbox;
        this.catalog = catalog;
        humongousBytes = regionBytes > 0 ? regionBytes / 2 : Long.MAX_VALUE;
        fillerBytes = Math.max(regionBytes, 1 << 20) / 4;
    }

    boolean isInEden(Sample sample) {
        return sample.bytes <= humongousBytes;
    }

    /** JFR's samples name the classes and sites of the bytes that hooks do not see. */
    void addStandIn(int classId, int siteId, long weightBytes) {
        standIns.add(new StandIn(classId, siteId, weightBytes));
        if (standIns.size() > STAND_INS) {
            standIns.remove();
        }
    }

    /**
     * Tells births. If they weigh less than was allocated, samples that die at once are spread among them; if more, those
     * that are known to be dead shrink. Survivors keep their weight, so the estimate of them owes nothing to the JVM's.
     *
     * @param edenBytes allocated since the last collection, or 0 if unknown
     */
    void births(List<Sample> births, long edenBytes) {
        long sampledBytes = 0;
        long deadBytes = 0;
        for (Sample sample : births) {
            sampledBytes += isInEden(sample) ? sample.weightBytes : 0;
            deadBytes += isInEden(sample) && sample.dead ? sample.weightBytes : 0;
        }
        long missingBytes = edenBytes == 0 ? 0 : edenBytes - toldBytes - sampledBytes;
        double deadScale = missingBytes >= 0 || deadBytes == 0 ? 1 : Math.max(0, 1 + (double) missingBytes / deadBytes);
        long filledBytes = 0;
        for (int i = 0; i < births.size(); i++) {
            long dueBytes = missingBytes * (2L * i + 1) / (2L * births.size()) - filledBytes;
            filledBytes += fill(dueBytes - dueBytes % fillerBytes);
            Sample sample = births.get(i);
            if (sample.dead && isInEden(sample)) {
                garbage(sample.classId, sample.siteId, Math.max(sample.bytes, (long) (sample.weightBytes * deadScale)));
            } else if (!sample.lost) {
                follow(sample);
            }
        }
        fill(missingBytes - filledBytes);
    }

    void died(Sample sample) {
        if (followed.remove(sample)) {
            outbox.sink().sampleDied(sample.id);
            sample.id = 0;
        }
    }

    void lost(Sample sample) {
        sample.lost = true;
        if (followed.remove(sample)) {
            outbox.sink().sampleLost(sample.id);
            sample.id = 0;
        }
    }

    void collected() {
        toldBytes = 0;
    }

    List<Sample> followed() {
        return new ArrayList<>(followed);
    }

    /** After a gap. Returns the samples that the reader has dropped. */
    List<Sample> startOver() {
        List<Sample> dropped = followed();
        dropped.forEach(sample -> sample.id = 0);
        followed.clear();
        return dropped;
    }

    private void follow(Sample sample) {
        sample.id = tell(sample.classId, sample.siteId, sample.weightBytes);
        toldBytes += isInEden(sample) ? sample.weightBytes : 0;
        followed.add(sample);
    }

    private long fill(long bytes) {
        for (long left = bytes; left > 0; left -= fillerBytes) {
            long piece = Math.min(left, fillerBytes);
            StandIn standIn = nextStandIn(piece);
            garbage(standIn.classId, standIn.siteId, piece);
        }
        return Math.max(0, bytes);
    }

    /** Goes round the stand-ins, staying with each for as many bytes as it weighs. */
    private StandIn nextStandIn(long bytes) {
        if (standIns.isEmpty()) {
            return new StandIn(EventSink.UNKNOWN, EventSink.UNKNOWN, 0);
        }
        while (standInCreditBytes <= 0) {
            standIns.add(standIns.remove());
            standInCreditBytes += standIns.getLast().weightBytes;
        }
        standInCreditBytes -= bytes;
        return standIns.getLast();
    }

    /** In pieces, since a heavy sample stands for many small objects and not for a humongous one. */
    private void garbage(int classId, int siteId, long weightBytes) {
        for (long left = weightBytes; left > 0; left -= fillerBytes) {
            long id = tell(classId, siteId, Math.min(left, fillerBytes));
            outbox.sink().sampleDied(id);
        }
        toldBytes += weightBytes;
    }

    private long tell(int classId, int siteId, long weightBytes) {
        catalog.definedClass(classId);
        catalog.definedSite(siteId);
        outbox.sink().sampled(++lastId, classId, siteId, weightBytes);
        return lastId;
    }
}
