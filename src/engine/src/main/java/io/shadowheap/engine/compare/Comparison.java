package io.shadowheap.engine.compare;

import io.shadowheap.engine.compare.CollectionProfile.Times;
import io.shadowheap.engine.report.ClassLiveness;
import io.shadowheap.engine.report.HeapAnalysis.Holder;
import io.shadowheap.events.JvmDescribed;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * What changed from one moment to another. Each list has the largest change first, and leaves out what did not change.
 * A part that either side cannot give is empty.
 */
public record Comparison(
        String before,
        String after,
        @Nullable Long liveBytesBefore,
        @Nullable Long liveBytesAfter,
        List<ClassChange> classes,
        List<HolderChange> holders,
        List<TimeChange> pauses,
        List<TimeChange> phases,
        List<RateChange> rates,
        List<SettingChange> settings) {

    public record ClassChange(
            String name,
            long instancesBefore,
            long instancesAfter,
            long bytesBefore,
            long bytesAfter,
            long changeBytes) {}

    /**
     * The bytes held there, on a side that lists the holder among its largest.
     *
     * @param changeBytes less the change of the listed holders under it
     */
    public record HolderChange(
            List<String> path,
            @Nullable Long bytesBefore,
            @Nullable Long bytesAfter,
            long changeBytes) {}

    /** @param changeMillis of the 99th percentile */
    public record TimeChange(
            String name, @Nullable Times before, @Nullable Times after, double changeMillis) {}

    /** In bytes a second. */
    public record RateChange(String name, double before, double after) {}

    public record SettingChange(
            String name, @Nullable String before, @Nullable String after) {}

    public static Comparison of(Moment before, Moment after) {
        CollectionProfile first = before.collections();
        CollectionProfile second = after.collections();
        var rates = new ArrayList<RateChange>();
        addRate(rates, "allocation", first.allocatedBytesPerSecond(), second.allocatedBytesPerSecond());
        addRate(rates, "promotion", first.promotedBytesPerSecond(), second.promotedBytesPerSecond());
        return new Comparison(
                before.name(),
                after.name(),
                before.liveBytes(),
                after.liveBytes(),
                largestFirst(
                        pair(before.classes(), after.classes(), ClassLiveness::name, Comparison::ofClass),
                        ClassChange::changeBytes),
                holders(before.holders(), after.holders()),
                times(first.pauses(), second.pauses()),
                times(first.phases(), second.phases()),
                largestFirst(rates, rate -> rate.after - rate.before),
                settings(before.jvm(), after.jvm()));
    }

    private static ClassChange ofClass(String name, Pair<ClassLiveness> pair) {
        var none = new ClassLiveness(name, 0, 0, 0, 0);
        ClassLiveness before = Objects.requireNonNullElse(pair.before, none);
        ClassLiveness after = Objects.requireNonNullElse(pair.after, none);
        return new ClassChange(
                name,
                before.liveObjects(),
                after.liveObjects(),
                before.liveBytes(),
                after.liveBytes(),
                after.liveBytes() - before.liveBytes());
    }

    private static List<HolderChange> holders(List<Holder> before, List<Holder> after) {
        Map<List<String>, HolderChange> byPath = new LinkedHashMap<>();
        pair(before, after, Holder::path, Comparison::ofHolder).forEach(change -> byPath.put(change.path, change));
        for (HolderChange change : List.copyOf(byPath.values())) {
            for (int steps = change.path.size() - 1; steps > 0; steps--) {
                HolderChange above = byPath.get(change.path.subList(0, steps));
                if (above != null) {
                    long rest = above.changeBytes - change.changeBytes;
                    byPath.put(above.path, new HolderChange(above.path, above.bytesBefore, above.bytesAfter, rest));
                    break;
                }
            }
        }
        return largestFirst(List.copyOf(byPath.values()), HolderChange::changeBytes);
    }

    private static HolderChange ofHolder(List<String> path, Pair<Holder> pair) {
        Long before = pair.before == null ? null : Long.valueOf(pair.before.heldBytes());
        Long after = pair.after == null ? null : Long.valueOf(pair.after.heldBytes());
        return new HolderChange(
                path, before, after, Objects.requireNonNullElse(after, 0L) - Objects.requireNonNullElse(before, 0L));
    }

    private static List<TimeChange> times(List<Times> before, List<Times> after) {
        return largestFirst(
                pair(
                        before,
                        after,
                        Times::name,
                        (name, pair) ->
                                new TimeChange(name, pair.before, pair.after, p99(pair.after) - p99(pair.before))),
                TimeChange::changeMillis);
    }

    private static double p99(@Nullable Times times) {
        return times == null ? 0 : times.p99Millis();
    }

    private static void addRate(List<RateChange> rates, String name, @Nullable Double before, @Nullable Double after) {
        if (before != null && after != null) {
            rates.add(new RateChange(name, before, after));
        }
    }

    private static List<SettingChange> settings(@Nullable JvmDescribed before, @Nullable JvmDescribed after) {
        if (before == null || after == null) {
            return List.of();
        }
        return pair(
                        settingsToCompare(before, after),
                        settingsToCompare(after, before),
                        Map.Entry::getKey,
                        (name, pair) -> new SettingChange(
                                name,
                                pair.before == null ? null : pair.before.getValue(),
                                pair.after == null ? null : pair.after.getValue()))
                .stream()
                .filter(change -> !Objects.equals(change.before, change.after))
                .toList();
    }

    /** Those that the other side can tell too. */
    private static List<Map.Entry<String, String>> settingsToCompare(JvmDescribed jvm, JvmDescribed other) {
        Map<String, String> settings = new LinkedHashMap<>();
        putIfBothKnow(settings, "JDK", jvm.version(), other.version());
        putIfBothKnow(settings, "collector", jvm.collector(), other.collector());
        putIfBothKnow(settings, "heap limit", jvm.maxHeapBytes(), other.maxHeapBytes());
        if (tellsFlags(jvm) && tellsFlags(other)) {
            Map<String, String> flags = new TreeMap<>();
            jvm.flags()
                    .forEach(flag -> flags.put(flag.replaceFirst("^-XX:[+-]?([^=]*).*|^(-X[a-z]{2}).*", "$1$2"), flag));
            settings.putAll(flags);
        }
        return List.copyOf(settings.entrySet());
    }

    private static void putIfBothKnow(
            Map<String, String> settings, String name, @Nullable Object value, @Nullable Object other) {
        if (value != null && other != null) {
            settings.put(name, value.toString());
        }
    }

    /** A GC log has neither flags nor the survivor ratio. */
    private static boolean tellsFlags(JvmDescribed jvm) {
        return !jvm.flags().isEmpty() || jvm.survivorRatio() != null;
    }

    private record Pair<T>(@Nullable T before, @Nullable T after) {}

    private static <T, K, R> List<R> pair(
            List<T> before, List<T> after, Function<T, K> key, BiFunction<K, Pair<T>, R> change) {
        if (before.isEmpty() || after.isEmpty()) {
            return List.of();
        }
        Map<K, Pair<T>> pairs = new LinkedHashMap<>();
        before.forEach(row -> pairs.putIfAbsent(key.apply(row), new Pair<>(row, null)));
        after.forEach(row -> pairs.merge(
                key.apply(row),
                new Pair<>(null, row),
                (known, later) -> known.after == null ? new Pair<>(known.before, row) : known));
        return pairs.entrySet().stream()
                .map(entry -> change.apply(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static <T> List<T> largestFirst(List<T> changes, ToDoubleFunction<T> size) {
        return changes.stream()
                .filter(change -> size.applyAsDouble(change) != 0)
                .sorted(Comparator.comparingDouble(change -> -Math.abs(size.applyAsDouble(change))))
                .toList();
    }
}
