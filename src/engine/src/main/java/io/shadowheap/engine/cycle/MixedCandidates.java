package io.shadowheap.engine.cycle;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.predict.PauseModel;
import io.shadowheap.engine.predict.Policy;
import io.shadowheap.engine.work.Crew;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** The old regions that the last marking found worth collecting, best first, until mixed cycles have taken them. */
final class MixedCandidates {
    private static final int LIVE_PERCENT_LIMIT = 85;
    private static final int DEAD_ENTRIES_PERCENT = 10;
    private static final int AIMED_CYCLES = 8;
    private static final int MAX_PERCENT_PER_CYCLE = 10;

    private final CollectedHeap heap;
    private final Deque<Candidate> ranked = new ArrayDeque<>();
    private int minPerCycle;

    MixedCandidates(CollectedHeap heap) {
        this.heap = heap;
    }

    /** @param millis what collecting it is predicted to add to a pause */
    record Candidate(Region region, long reclaimableBytes, int rememberedCards, double millis) {
        double efficiency() {
            return reclaimableBytes / millis;
        }
    }

    /** Ranks the regions, and returns all that it weighed. Waste is measured against the regions in use. */
    List<Candidate> rank(Census census, PauseModel pauses, Crew crew) {
        ShadowHeap objects = heap.objects();
        long regionBytes = objects.regionBytes();
        long allowedWaste = objects.usedRegions() * regionBytes * Policy.WASTE_PERCENT / 100;
        List<Region> sparse = objects.old().regions().stream()
                .filter(region -> region != objects.old().open()
                        && census.of(region).remainingBytes() < regionBytes * LIVE_PERCENT_LIMIT / 100
                        && census.of(region).remainingBytes() < region.top())
                .toList();
        long reclaimable = sparse.stream()
                .mapToLong(region -> region.top() - census.of(region).remainingBytes())
                .sum();
        // A dead object takes as much of our memory as a live one, however few its bytes.
        long deadEntries = sparse.stream()
                .mapToLong(region -> region.count()
                        - census.of(region).liveObjects()
                        - census.of(region).keptObjects())
                .sum();
        if (reclaimable <= allowedWaste) {
            if (deadEntries * 100 <= objects.footprint().objects() * DEAD_ENTRIES_PERCENT
                    || reclaimable < regionBytes) {
                return List.of();
            }
            allowedWaste = 0;
        }
        heap.remembered().rebuild(sparse, heap.lastMarking(), crew);
        List<Candidate> weighed = sparse.stream()
                .map(region -> weigh(region, census.of(region).remainingBytes(), pauses))
                .sorted(Comparator.comparingDouble(Candidate::efficiency).reversed())
                .toList();
        ranked.addAll(weighed);
        minPerCycle = (ranked.size() + AIMED_CYCLES - 1) / AIMED_CYCLES;
        dropWorst(allowedWaste);
        return weighed;
    }

    private Candidate weigh(Region region, long remainingBytes, PauseModel pauses) {
        int cards = heap.remembered().size(region);
        return new Candidate(region, region.top() - remainingBytes, cards, pauses.millis(1, remainingBytes, cards));
    }

    private void dropWorst(long allowedWaste) {
        while (ranked.size() > minPerCycle && ranked.getLast().reclaimableBytes <= allowedWaste) {
            Candidate worst = ranked.removeLast();
            allowedWaste -= worst.reclaimableBytes;
            heap.remembered().untrack(worst.region);
        }
    }

    int size() {
        return ranked.size();
    }

    /** What the regions that the next cycle must take will cost. */
    double compulsoryMillis() {
        return ranked.stream().limit(minPerCycle).mapToDouble(Candidate::millis).sum();
    }

    /** Takes the compulsory regions, and more while they fit the time. */
    List<Region> take(double spareMillis, int capacityRegions) {
        int max = Math.max(minPerCycle, (capacityRegions * MAX_PERCENT_PER_CYCLE + 99) / 100);
        var taken = new ArrayList<Region>();
        while (!ranked.isEmpty()
                && taken.size() < max
                && (taken.size() < minPerCycle || ranked.getFirst().millis <= spareMillis)) {
            spareMillis -= ranked.getFirst().millis;
            taken.add(ranked.removeFirst().region);
        }
        return taken;
    }

    void clear() {
        ranked.clear();
        heap.remembered().clear();
    }

    void transfer(Archive archive) {
        minPerCycle = archive.value(minPerCycle);
        archive.each(ranked, known -> {
            Candidate candidate = Objects.requireNonNullElse(known, new Candidate(Region.NONE, 0, 0, 0));
            return new Candidate(
                    heap.objects().transferLink(archive, candidate.region),
                    archive.value(candidate.reclaimableBytes),
                    archive.value(candidate.rememberedCards),
                    archive.value(candidate.millis));
        });
    }
}
