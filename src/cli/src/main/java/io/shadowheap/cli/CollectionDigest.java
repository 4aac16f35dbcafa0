package io.shadowheap.cli;

import io.shadowheap.engine.compare.CollectionProfile.Times;
import io.shadowheap.engine.compare.CollectionRates;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmCollection.Occupancy;
import io.shadowheap.events.Labels;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sums up the observed JVM's own collections, for a person to read. */
final class CollectionDigest {
    private static final int MAX_ROWS = 12;

    private record Group(JvmCollection.Kind kind, String cause) {}

    private final Map<Group, DoubleArrayList> pauseMillisByGroup = new HashMap<>();
    private final CollectionRates rates = new CollectionRates();
    private long count;
    private long evacuationFailures;
    private @Nullable JvmCollection longest;
    private @Nullable Occupancy firstAfter;
    private @Nullable Occupancy lastAfter;
    private long highestAfterBytes;

    void add(JvmCollection collection) {
        count++;
        evacuationFailures += collection.evacuationFailed() ? 1 : 0;
        pauseMillisByGroup
                .computeIfAbsent(
                        new Group(collection.kind(), Objects.toString(collection.cause(), "")),
                        group -> new DoubleArrayList())
                .add(collection.pauseMillis());
        if (longest == null || collection.longestPauseMillis() > longest.longestPauseMillis()) {
            longest = collection;
        }
        rates.add(collection);
        Occupancy after = collection.after();
        if (rates.showsHeapSize(collection) && after != null) {
            firstAfter = firstAfter == null ? after : firstAfter;
            lastAfter = after;
            highestAfterBytes = Math.max(highestAfterBytes, after.usedBytes());
        }
    }

    void print(PrintWriter out) {
        if (longest == null) {
            return;
        }
        double spanMillis = rates.spanMillis();
        double pauseMillis = rates.pauseMillis();
        boolean timed = rates.hasTimes();
        out.println();
        out.println("The JVM's collections: " + Figures.count(count) + (timed ? " in " + Figures.time(spanMillis) : "")
                + ", which paused it for " + Figures.time(pauseMillis)
                + (timed ? " (" + Figures.percent(pauseMillis, spanMillis) + " of that time)" : ""));
        pauses().print(out, "  ");
        out.println("  Longest single pause: " + Figures.time(longest.longestPauseMillis()) + ", in GC(" + longest.id()
                + ")" + (timed ? " at " + Figures.time(longest.startMicros() / 1000.0) : ""));
        if (evacuationFailures > 0) {
            out.println("  Evacuation failed in " + Figures.count(evacuationFailures, "collection")
                    + ", which had no room for all survivors");
        }
        if (firstAfter != null && lastAfter != null) {
            out.println("  Heap after a collection: " + ByteSize.text(firstAfter.usedBytes()) + " at first, "
                    + ByteSize.text(lastAfter.usedBytes()) + " at last, " + ByteSize.text(highestAfterBytes)
                    + " at most");
        }
        Double allocation = rates.allocatedBytesPerSecond();
        if (allocation != null) {
            out.println("  Allocation: about " + ByteSize.text(Math.round(allocation)) + " a second");
        }
    }

    private TextTable pauses() {
        var table = new TextTable("<Kind", "<Cause", "Count", "Paused", "Median", "99th", "Most");
        pauseMillisByGroup.entrySet().stream()
                .sorted(Comparator.comparingDouble((Map.Entry<Group, DoubleArrayList> group) ->
                                -group.getValue().doubleStream().sum())
                        .thenComparing(group -> group.getKey().toString()))
                .limit(MAX_ROWS)
                .forEach(group -> {
                    Times times = Times.of("", group.getValue());
                    table.row(
                            Labels.of(group.getKey().kind),
                            group.getKey().cause,
                            times.count(),
                            Figures.time(group.getValue().doubleStream().sum()),
                            Figures.time(times.medianMillis()),
                            Figures.time(times.p99Millis()),
                            Figures.time(times.maxMillis()));
                });
        return table;
    }
}
