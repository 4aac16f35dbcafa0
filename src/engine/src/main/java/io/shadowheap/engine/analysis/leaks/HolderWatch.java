package io.shadowheap.engine.analysis.leaks;

import io.shadowheap.engine.analysis.growth.Series;
import io.shadowheap.engine.analysis.paths.Path;
import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.report.Growth;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows holders from marking to marking, by path, and names those that grow: one for each leak. */
public final class HolderWatch {
    private static final int MAX_WATCHED = 500;
    private static final int MAX_SUSPECTS = 20;
    private static final long MIN_GROWTH_BYTES = 32 << 10;
    /** In a large heap, growth must also reach one part in so many of it. */
    private static final long HEAP_PARTS = 5000;
    /** How many collections a pile of references to dead objects must outlast, since it may only await one. */
    private static final int COLLECTIONS_TO_OUTLAST = 3;

    /** A few entries may double by chance while one of them leaks. So many do not. */
    private static final int MANY_ENTRIES = 16;

    private final Map<List<String>, Watched> watchedByKey = new LinkedHashMap<>();
    private final LongArrayList lastCollectionsMicros = new LongArrayList();
    private long markings;
    private long lastMicros = -1;

    private static final class Watched {
        final Series series;
        long firstObjectId;
        boolean suspected;

        Watched(Series series) {
            this.series = series;
        }
    }

    /** How many markings there have been to compare. */
    public long markings() {
        return markings;
    }

    public void collected(long micros) {
        lastCollectionsMicros.add(micros);
        if (lastCollectionsMicros.size() > COLLECTIONS_TO_OUTLAST) {
            lastCollectionsMicros.removeLong(0);
        }
    }

    /**
     * Takes a marking's readings, and returns the growing holders, the fastest first.
     *
     * @param jvmClearsReferences whether weak references wait for the observed JVM's collections, and not for ours
     */
    public List<Accusation> add(long micros, Holders holders, ShadowHeap heap, boolean jvmClearsReferences) {
        markings += micros > lastMicros ? 1 : 0;
        lastMicros = micros;
        Map<Path, Watched> present = read(micros, holders, heap);
        dropSmallest();

        Map<Path, Growth> accused = new LinkedHashMap<>();
        present.forEach((path, watched) -> {
            Series series = watched.series;
            Growth growth = series.growth();
            if (growth != null) {
                Path holder = cause(path, series.gainSince(growth.sinceMicros()), growth.sinceMicros(), present);
                accused.merge(holder, growth, (one, other) -> one.perMinute() >= other.perMinute() ? one : other);
            }
        });
        List<Accusation> suspects = accused.entrySet().stream()
                .filter(entry -> !isExplainedBelow(entry.getKey(), entry.getValue(), accused))
                .filter(entry -> 2 * entry.getKey().softBytes() < entry.getKey().heldBytes())
                .filter(entry -> !jvmClearsReferences || !awaitsCollection(entry.getKey(), entry.getValue()))
                .filter(entry -> !jvmClearsReferences || !growsByUncleared(entry.getKey(), entry.getValue(), present))
                .filter(entry -> !hasJustShrunk(present.get(entry.getKey())))
                .sorted(Comparator.comparingDouble(entry -> -entry.getValue().perMinute()))
                .limit(MAX_SUSPECTS)
                .map(entry -> new Accusation(entry.getKey(), entry.getValue()))
                .toList();
        present.forEach(
                (path, watched) -> watched.suspected = suspects.stream().anyMatch(each -> each.holder() == path));
        return suspects;
    }

    private Map<Path, Watched> read(long micros, Holders holders, ShadowHeap heap) {
        Map<Path, Watched> present = new LinkedHashMap<>();
        Map<Long, List<String>> absentByObjectId = new HashMap<>();
        watchedByKey.forEach((key, watched) -> {
            Path path = holders.tree().find(key);
            if (path != null && path.members() > 0) {
                present.put(path, watched);
            } else if (watched.firstObjectId != 0) {
                absentByObjectId.put(watched.firstObjectId, key);
            }
        });
        for (Path path : holders.largestFirst()) {
            if (!present.containsKey(path)) {
                // The same object may have got a shorter path, and keeps its past.
                List<String> oldKey = absentByObjectId.remove(heap.id(path.firstNode()));
                boolean moved = oldKey != null && oldKey.get(oldKey.size() - 1).equals(path.label());
                Watched before = moved ? watchedByKey.remove(oldKey) : null;
                Watched watched = before != null ? before : new Watched(new Series(micros));
                watchedByKey.put(path.key(), watched);
                present.put(path, watched);
            }
        }
        long minGrowth = Math.max(MIN_GROWTH_BYTES, holders.tree().top().heldBytes() / HEAP_PARTS);

        present.forEach((path, watched) -> {
            watched.firstObjectId = heap.id(path.firstNode());
            watched.series.add(micros, path.heldBytes() - path.softBytes(), path.entries(), minGrowth);
        });
        return present;
    }

    /** Those that are gone go first, then those that never were large. */
    private void dropSmallest() {
        watchedByKey.entrySet().stream()
                .sorted(Comparator.comparing(
                        entry -> entry.getValue().series,
                        Comparator.comparingLong(Series::micros).thenComparingLong(Series::peak)))
                .limit(Math.max(0, watchedByKey.size() - MAX_WATCHED))
                .map(Map.Entry::getKey)
                .toList()
                .forEach(watchedByKey::remove);
    }

    /** A path grows when one above it gains entries at a like pace. Then the topmost such is the leak. */
    private static Path cause(Path path, double gain, long sinceMicros, Map<Path, Watched> present) {
        Path cause = path;
        for (Path above = path.above(); above != null; above = above.above()) {
            Watched watched = present.get(above);
            if (watched != null
                    && 4 * above.entries() >= Math.min(cause.members(), 4 * MANY_ENTRIES)
                    && gain > 0
                    && 2 * watched.series.entriesGainSince(sinceMicros) >= gain) {
                cause = above;
            }
        }
        return cause;
    }

    /** All above a leak grows with it. */
    private static boolean isExplainedBelow(Path path, Growth growth, Map<Path, Growth> accused) {
        double below = accused.entrySet().stream()
                .filter(entry -> entry.getKey().isBelow(path))
                .mapToDouble(entry -> entry.getValue().perMinute())
                .sum();
        return 2 * below >= growth.perMinute();
    }

    /** A weak map drops such entries by itself, though keys that are old wait for the JVM's next marking. */
    private static boolean growsByUncleared(Path path, Growth growth, Map<Path, Watched> present) {
        Watched watched = present.get(path);
        double gain = watched == null ? 1 : watched.series.entriesGainSince(growth.sinceMicros());
        return 2 * path.unclearedReferences() >= Math.max(MANY_ENTRIES, gain * path.entries());
    }

    /** A fall that awaits its second reading withdraws no suspect, but it is no moment to name a new one. */
    private static boolean hasJustShrunk(@Nullable Watched watched) {
        return watched != null && !watched.suspected && watched.series.isFalling();
    }

    private boolean awaitsCollection(Path path, Growth growth) {
        return path.danglingReferences() > 0
                && 2 * path.danglingReferences() >= path.entries()
                && (lastCollectionsMicros.size() < COLLECTIONS_TO_OUTLAST
                        || lastCollectionsMicros.getLong(0) < growth.sinceMicros());
    }

    public void transfer(Archive archive) {
        var keys = new ArrayList<>(watchedByKey.keySet());
        archive.each(keys, saved -> {
            var key = new ArrayList<String>(saved == null ? List.of() : saved);
            archive.each(key, label -> archive.value(Objects.requireNonNullElse(label, "")));
            Watched watched = watchedByKey.computeIfAbsent(key, unseen -> new Watched(new Series(0)));
            watched.series.transfer(archive);
            watched.firstObjectId = archive.value(watched.firstObjectId);
            watched.suspected = archive.value(watched.suspected);
            return key;
        });
        archive.longs(lastCollectionsMicros);
        markings = archive.value(markings);
        lastMicros = archive.value(lastMicros);
    }
}
