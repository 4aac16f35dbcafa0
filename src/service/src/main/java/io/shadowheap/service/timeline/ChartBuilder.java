package io.shadowheap.service.timeline;

import io.shadowheap.events.Labels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Merges buckets, which come in any order and are no wider than a step, into the steps of a chart. */
final class ChartBuilder implements Timeline.Visitor {
    private final int shift;
    private final long firstStep;
    private final int steps;
    private final @Nullable Bucket[][] stepsBySeries;
    private final @Nullable Bucket[] pauseBins = new Bucket[Timeline.TRACKS];

    ChartBuilder(long fromMicros, long toMicros, int shift) {
        this.shift = shift;
        firstStep = fromMicros >> shift;
        steps = (int) ((toMicros >> shift) - firstStep + 1);
        stepsBySeries = new Bucket[Series.values().length][steps];
    }

    long fromMicros() {
        return firstStep << shift;
    }

    /** Exclusive. */
    long toMicros() {
        return firstStep + steps << shift;
    }

    @Override
    public void visit(int track, long micros, Bucket bucket) {
        long step = (micros >> shift) - firstStep;
        if (step < 0 || step >= steps) {
            return;
        }
        if (track < Timeline.FIRST_PAUSE_BIN) {
            merge(stepsBySeries[track], (int) step, bucket);
        } else {
            merge(pauseBins, track, bucket);
        }
    }

    Chart build() {
        Map<String, Chart.Points> series = new LinkedHashMap<>();
        for (Series each : Series.values()) {
            Chart.Points points = points(stepsBySeries[each.ordinal()]);
            if (!points.micros().isEmpty()) {
                series.put(Labels.of(each), points);
            }
        }
        return new Chart(fromMicros(), toMicros(), 1L << shift, series, pauses());
    }

    private static void merge(@Nullable Bucket[] buckets, int index, Bucket bucket) {
        Bucket merged = buckets[index];
        if (merged == null) {
            merged = new Bucket();
            buckets[index] = merged;
        }
        merged.add(bucket);
    }

    private Chart.Points points(@Nullable Bucket[] buckets) {
        List<Long> micros = new ArrayList<>();
        List<Long> min = new ArrayList<>();
        List<Long> mean = new ArrayList<>();
        List<Long> max = new ArrayList<>();
        var all = new Bucket();
        for (int step = 0; step < steps; step++) {
            Bucket bucket = buckets[step];
            if (bucket != null) {
                micros.add(firstStep + step << shift);
                min.add(bucket.min);
                mean.add(bucket.mean());
                max.add(bucket.max);
                all.add(bucket);
            }
        }
        return new Chart.Points(micros, min, mean, max, all.mean());
    }

    private Chart.@Nullable Pauses pauses() {
        List<Bucket> bins = Arrays.stream(pauseBins).filter(Objects::nonNull).toList();
        if (bins.isEmpty()) {
            return null;
        }
        var all = new Bucket();
        bins.forEach(all::add);
        return new Chart.Pauses(
                all.weight,
                all.weightedSum / 1000,
                millisAt(bins, all.weight * 0.5),
                millisAt(bins, all.weight * 0.9),
                millisAt(bins, all.weight * 0.99),
                millisAt(bins, all.weight * 0.999),
                all.max / 1000.0);
    }

    /** The pause of the nearest rank, taking those of a bin to lie evenly between its least and its most. */
    private static double millisAt(List<Bucket> bins, double position) {
        long rank = (long) Math.ceil(position);
        int index = 0;
        for (; rank > bins.get(index).weight; index++) {
            rank -= bins.get(index).weight;
        }
        Bucket bin = bins.get(index);
        return (bin.min + (bin.max - bin.min) * (rank - 1) / Math.max(1, bin.weight - 1)) / 1000.0;
    }
}
