package io.shadowheap.agent.sample;

import io.shadowheap.agent.send.Catalog;
import io.shadowheap.agent.send.Outbox;
import io.shadowheap.events.EventSink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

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
    private final long pieceBytes;
    private long standInCreditBytes;
    private long lastId;

    /** Since the last collection. */
    private long toldBytes;

    /** @param regionBytes G1's, or 0 */
    SampleLedger(Outbox outbox, Catalog catalog, long regionBytes) {
        this.outbox = outbox;
        this.catalog = catalog;
        humongousBytes = regionBytes > 0 ? regionBytes / 2 : Long.MAX_VALUE;
        pieceBytes = Math.max(regionBytes, 1 << 20) / 4;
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
            filledBytes += fill(dueBytes - dueBytes % pieceBytes);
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
        end(sample, outbox.sink()::sampleDied);
    }

    void lost(Sample sample) {
        sample.lost = true;
        end(sample, outbox.sink()::sampleLost);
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
        sample.id = lastId + 1;
        if (isInEden(sample)) {
            tellInPieces(sample.classId, sample.siteId, sample.weightBytes);
        } else {
            tell(sample.classId, sample.siteId, sample.weightBytes);
        }
        sample.pieces = (int) (lastId + 1 - sample.id);
        followed.add(sample);
    }

    private void end(Sample sample, LongConsumer fate) {
        if (followed.remove(sample)) {
            LongStream.range(sample.id, sample.id + sample.pieces).forEach(fate);
            sample.id = 0;
        }
    }

    private long fill(long bytes) {
        for (long left = bytes; left > 0; left -= pieceBytes) {
            long piece = Math.min(left, pieceBytes);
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

    private void garbage(int classId, int siteId, long weightBytes) {
        long firstId = lastId + 1;
        tellInPieces(classId, siteId, weightBytes);
        for (long id = firstId; id <= lastId; id++) {
            outbox.sink().sampleDied(id);
        }
    }

    /** Only a humongous object weighs more than a piece, so that the reader can tell it from many small ones. */
    private void tellInPieces(int classId, int siteId, long weightBytes) {
        long pieces = (weightBytes + pieceBytes - 1) / pieceBytes;
        for (long i = 0; i < pieces; i++) {
            tell(classId, siteId, (weightBytes + i) / pieces);
        }
        toldBytes += weightBytes;
    }

    private void tell(int classId, int siteId, long weightBytes) {
        catalog.definedClass(classId);
        catalog.definedSite(siteId);
        outbox.sink().sampled(++lastId, classId, siteId, weightBytes);
    }
}
