package io.shadowheap.engine.cycle;

import io.shadowheap.engine.cards.CardTable;
import io.shadowheap.engine.cards.Cards;
import io.shadowheap.engine.heap.ClassTable;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.RegionType;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.mark.MarkBitmap;
import io.shadowheap.engine.mark.MarkScope;
import io.shadowheap.engine.report.ClassLiveness;
import io.shadowheap.engine.work.Crew;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Counts what a finished trace marked: by region, by class, and the cards that it covers. Workers read the bitmap in order
 * and count privately. Counting while marking would cost a cache miss an object, and count twice after a restart.
 */
public final class Census {
    // A class's entries in a worker's tally: objects and bytes that are live, then those that are not.
    private static final int LIVE = 0;
    private static final int UNMARKED = 2;
    private static final int ENTRIES = 4;

    private final ClassTable classes;
    private final List<Region> regions;
    private final Count[] countByIndex;
    private final long[][] tallyByWorker;
    private final CardTable coveredCards = new CardTable();

    /**
     * The objects that start in one region.
     *
     * @param keptObjects unmarked, but kept by their source
     * @param lastIsLive of the last object, which may reach into other regions
     */
    public record Count(
            long liveObjects,
            long liveBytes,
            long keptObjects,
            long keptBytes,
            long deadObjects,
            long deadBytes,
            boolean lastIsLive) {

        long remainingBytes() {
            return liveBytes + keptBytes;
        }
    }

    Census(ShadowHeap heap, MarkScope scope, MarkBitmap marks, Crew crew) {
        this.classes = heap.classes();
        this.regions = heap.regions();
        this.countByIndex = new Count[heap.indexLimit()];
        this.tallyByWorker = new long[crew.size()][classes.limit() * ENTRIES];
        List<Region> old = heap.old().regions();
        coveredCards.cover(old.isEmpty() ? 0 : heap.indexLimit() * Cards.at(heap.regionBytes()));
        crew.share(regions.size(), (worker, index) -> {
            Region region = regions.get(index);
            countByIndex[region.index()] = count(region, scope.tams(region), marks, tallyByWorker[worker]);
        });
    }

    /** Goes through runs of live and of unmarked objects in turn. */
    private Count count(Region region, int tams, MarkBitmap marks, long[] tally) {
        int first = region.firstNode();
        long liveObjects = 0;
        long liveBytes = 0;
        long[] unmarked = new long[4];
        int liveEnd = 0;
        for (int ordinal = 0; ordinal < region.count(); ) {
            int firstUnmarked = marks.nextUnmarked(first + ordinal, tams);
            liveEnd = firstUnmarked >= tams ? region.count() : firstUnmarked - first;
            liveObjects += liveEnd - ordinal;
            liveBytes += region.offset(liveEnd) - region.offset(ordinal);
            tallyLive(region, ordinal, liveEnd, tally);
            ordinal = liveEnd == region.count() ? liveEnd : marks.nextMarked(first + liveEnd, tams) - first;
            tallyUnmarked(region, liveEnd, ordinal, tally, unmarked);
        }
        return new Count(
                liveObjects, liveBytes, unmarked[0], unmarked[1], unmarked[2], unmarked[3], liveEnd == region.count());
    }

    private void tallyLive(Region region, int from, int to, long[] tally) {
        long[] headers = region.headers();
        long start = region.offset(from);
        for (int ordinal = from; ordinal < to; ordinal++) {
            int at = Header.classId(headers[ordinal]) * ENTRIES + LIVE;
            long end = region.offset(ordinal + 1);
            tally[at]++;
            tally[at + 1] += end - start;
            start = end;
        }
        cover(region, from, to);
    }

    /** @param sums objects and bytes that are kept, then those that are dead */
    private void tallyUnmarked(Region region, int from, int to, long[] tally, long[] sums) {
        for (int ordinal = from; ordinal < to; ordinal++) {
            long header = region.header(ordinal);
            if (!Header.isFiller(header)) {
                long bytes = region.bytes(ordinal);
                tally[Header.classId(header) * ENTRIES + UNMARKED]++;
                tally[Header.classId(header) * ENTRIES + UNMARKED + 1] += bytes;
                int sum = Header.isKept(header) ? 0 : 2;
                sums[sum]++;
                sums[sum + 1] += bytes;
                if (Header.isKept(header)) {
                    cover(region, ordinal, ordinal + 1);
                }
            }
        }
    }

    private void cover(Region region, int from, int to) {
        if (region.type() == RegionType.OLD && from < to) {
            coveredCards.set(
                    Cards.at(region.start() + region.offset(from)),
                    Cards.at(region.start() + region.offset(to) - 1) + 1,
                    true);
        }
    }

    /** All regions, in address order. */
    public List<Region> regions() {
        return regions;
    }

    public Count of(Region region) {
        return countByIndex[region.index()];
    }

    public long sum(ToLongFunction<Count> figure) {
        return regions.stream().map(this::of).mapToLong(figure).sum();
    }

    /** The cards of old regions on which an object remains. */
    CardTable coveredCards() {
        return coveredCards;
    }

    /** Classes of one name, from several loaders or with statics, are one row. */
    List<ClassLiveness> classes() {
        var byName = new HashMap<String, long[]>();
        for (long[] tally : tallyByWorker) {
            for (int at = 0; at < tally.length; at += ENTRIES) {
                if (tally[at + LIVE] + tally[at + UNMARKED] > 0) {
                    long[] sums =
                            byName.computeIfAbsent(classes.get(at / ENTRIES).name(), name -> new long[ENTRIES]);
                    for (int entry = 0; entry < ENTRIES; entry++) {
                        sums[entry] += tally[at + entry];
                    }
                }
            }
        }
        return byName.entrySet().stream()
                .map(entry -> row(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingLong(ClassLiveness::liveBytes)
                        .reversed()
                        .thenComparing(ClassLiveness::name))
                .toList();
    }

    private static ClassLiveness row(String name, long[] sums) {
        return new ClassLiveness(
                name, sums[LIVE], sums[LIVE + 1], sums[LIVE] + sums[UNMARKED], sums[LIVE + 1] + sums[UNMARKED + 1]);
    }
}
