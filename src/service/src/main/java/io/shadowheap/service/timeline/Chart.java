package io.shadowheap.service.timeline;

import io.shadowheap.service.http.Csv;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A range of a timeline, down-sampled. The range is widened to whole steps.
 *
 * @param series those with any value in the range
 */
public record Chart(
        long fromMicros,
        long toMicros,
        long stepMicros,
        Map<String, Points> series,
        @Nullable Pauses pauses) implements Csv.Rows {

    /**
     * Parallel lists, with an element for each step that has a value.
     *
     * @param micros the starts of the steps
     * @param overallMean over the whole range
     */
    public record Points(List<Long> micros, List<Long> min, List<Long> mean, List<Long> max, long overallMean) {}

    /** The observed JVM's collections, each with the sum of its pauses. Percentiles are within 4.5%; the rest is exact. */
    public record Pauses(
            long collections,
            double totalMillis,
            double medianMillis,
            double p90Millis,
            double p99Millis,
            double p999Millis,
            double maxMillis) {}

    public record Point(String series, long micros, long min, long mean, long max) {}

    public static Chart of(Timeline timeline, long fromMicros, long toMicros, int points) {
        var builder = new ChartBuilder(
                fromMicros, toMicros, Math.max(timeline.shift(), Timeline.shiftFor(fromMicros, toMicros, points)));
        timeline.forEach(builder);
        return builder.build();
    }

    @Override
    public List<Point> rows() {
        List<Point> rows = new ArrayList<>();
        series.forEach((name, points) -> IntStream.range(0, points.micros.size())
                .mapToObj(step -> new Point(
                        name,
                        points.micros.get(step),
                        points.min.get(step),
                        points.mean.get(step),
                        points.max.get(step)))
                .forEach(rows::add));
        return rows;
    }
}
