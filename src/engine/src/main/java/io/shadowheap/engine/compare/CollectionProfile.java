package io.shadowheap.engine.compare;

import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.Labels;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The observed JVM's own collections, summed up.
 *
 * @param pauses by kind and cause
 */
public record CollectionProfile(
        List<Times> pauses,
        List<Times> phases,
        @Nullable Double allocatedBytesPerSecond,
        @Nullable Double promotedBytesPerSecond) {

    public record Times(String name, long count, double medianMillis, double p99Millis, double maxMillis) {
        public static Times of(String name, DoubleArrayList millis) {
            double[] sorted = millis.doubleStream().sorted().toArray();
            return new Times(
                    name, sorted.length, percentile(sorted, 0.5), percentile(sorted, 0.99), percentile(sorted, 1));
        }

        private static double percentile(double[] sorted, double share) {
            return sorted[(int) Math.ceil(share * sorted.length) - 1];
        }
    }

    public static final class Builder {
        private final Map<String, DoubleArrayList> millisByCause = new TreeMap<>();
        private final Map<String, DoubleArrayList> millisByPhase = new TreeMap<>();
        private final CollectionRates rates = new CollectionRates();

        public void add(JvmCollection collection) {
            String kind = Labels.of(collection.kind());
            add(
                    millisByCause,
                    kind + (collection.cause() == null ? "" : ": " + collection.cause()),
                    collection.pauseMillis());
            for (JvmCollection.Phase phase : collection.phases()) {
                if (!phase.concurrent()) {
                    add(millisByPhase, kind + ": " + phase.name(), phase.millis());
                }
            }
            rates.add(collection);
        }

        private static void add(Map<String, DoubleArrayList> millisByName, String name, double millis) {
            millisByName.computeIfAbsent(name, unseen -> new DoubleArrayList()).add(millis);
        }

        public CollectionProfile build() {
            return new CollectionProfile(
                    times(millisByCause),
                    times(millisByPhase),
                    rates.allocatedBytesPerSecond(),
                    rates.promotedBytesPerSecond());
        }

        private static List<Times> times(Map<String, DoubleArrayList> millisByName) {
            return millisByName.entrySet().stream()
                    .map(entry -> Times.of(entry.getKey(), entry.getValue()))
                    .toList();
        }
    }
}
