package io.shadowheap.engine.cards;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.report.CardStats;
import io.shadowheap.events.Labels;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The figures of some chunks: their totals, and how they are distributed, to two digits. */
final class CardTally {
    enum Measure {
        DIRTY_CARDS,
        CLEAN_CARDS,
        LONGEST_DIRTY_RUN,
        LONGEST_CLEAN_RUN,
        ALTERNATIONS,
        OBJECTS_SCANNED;

        boolean addsUp() {
            return this != LONGEST_DIRTY_RUN && this != LONGEST_CLEAN_RUN;
        }
    }

    private static final List<Measure> MEASURES = List.of(Measure.values());

    private final long[] totals = new long[MEASURES.size()];
    private final List<Histogram> spreads =
            Stream.generate(() -> new Histogram(2)).limit(MEASURES.size()).toList();

    void record(Measure measure, long value) {
        spreads.get(measure.ordinal()).recordValue(value);
        total(measure, value);
    }

    /** Counts cards that lay in no chunk. */
    void total(Measure measure, long value) {
        int index = measure.ordinal();
        totals[index] = measure.addsUp() ? totals[index] + value : Math.max(totals[index], value);
    }

    void add(CardTally other) {
        for (Measure measure : MEASURES) {
            total(measure, other.totals[measure.ordinal()]);
            spreads.get(measure.ordinal()).add(other.spreads.get(measure.ordinal()));
        }
    }

    void reset() {
        Arrays.fill(totals, 0);
        spreads.forEach(Histogram::reset);
    }

    CardStats toStats(String pass, String scope, @Nullable Integer worker) {
        long chunks = spreads.get(0).getTotalCount();
        return new CardStats(
                pass,
                scope,
                worker,
                chunks,
                totals[Measure.DIRTY_CARDS.ordinal()],
                totals[Measure.CLEAN_CARDS.ordinal()],
                totals[Measure.LONGEST_DIRTY_RUN.ordinal()],
                totals[Measure.LONGEST_CLEAN_RUN.ordinal()],
                totals[Measure.ALTERNATIONS.ordinal()],
                totals[Measure.OBJECTS_SCANNED.ordinal()],
                chunks == 0 ? List.of() : MEASURES.stream().map(this::quartiles).toList());
    }

    void transfer(Archive archive) {
        System.arraycopy(archive.longs(totals), 0, totals, 0, totals.length);
        for (Histogram spread : spreads) {
            ByteBuffer buffer = ByteBuffer.allocate(spread.getNeededByteBufferCapacity());
            byte[] bytes = archive.bytes(Arrays.copyOf(buffer.array(), spread.encodeIntoByteBuffer(buffer)));
            if (archive.isRestoring()) {
                spread.add(Histogram.decodeFromByteBuffer(ByteBuffer.wrap(bytes), 0));
            }
        }
    }

    private CardStats.Quartiles quartiles(Measure measure) {
        Histogram spread = spreads.get(measure.ordinal());
        return new CardStats.Quartiles(
                Labels.of(measure), at(spread, 0), at(spread, 25), at(spread, 50), at(spread, 75), at(spread, 100));
    }

    private static long at(Histogram spread, double percentile) {
        return spread.lowestEquivalentValue(spread.getValueAtPercentile(percentile));
    }
}
