package io.shadowheap.engine.cycle;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.cycle.MixedCandidates.Candidate;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.mark.LastMarking;
import io.shadowheap.engine.report.RegionLiveness;
import io.shadowheap.events.Labels;
import io.shadowheap.events.RootKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Writes each marking's table of regions, and remembers its live bytes for the next. */
final class RegionTable {
    private final CollectedHeap heap;
    private final boolean isDump;
    private final BitSet markedBefore = new BitSet();
    private long[] liveBytesByIndex = {};

    RegionTable(CollectedHeap heap, boolean isDump) {
        this.heap = heap;
        this.isDump = isDump;
    }

    /** Call before the bitmaps swap. */
    void notePrevious(Census census) {
        LastMarking previous = heap.lastMarking();
        markedBefore.clear();
        for (Region region : census.regions()) {
            markedBefore.set(
                    region.index(), previous.tams(region.head()) > region.head().firstNode());
        }
    }

    List<RegionLiveness> rows(Census census, List<Candidate> candidates) {
        int indexLimit = heap.objects().indexLimit();
        long regionBytes = heap.objects().regionBytes();
        Candidate[] candidateByIndex = new Candidate[indexLimit];
        candidates.forEach(candidate -> candidateByIndex[candidate.region().index()] = candidate);
        int[] codeRoots = codeRootsByIndex(indexLimit);
        long[] previousLive = liveBytesByIndex;
        liveBytesByIndex = new long[indexLimit];

        var rows = new ArrayList<RegionLiveness>();
        long overhang = 0; // What the last object so far has beyond its regions so far.
        boolean overhangIsLive = false;
        for (Region region : census.regions()) {
            int index = region.index();
            Census.Count count = census.of(region);
            long used = Math.min(overhang, regionBytes);
            long live = overhangIsLive ? used : 0;
            overhang -= used;
            if (region.count() > 0) {
                overhang = Math.max(0, region.top() - regionBytes);
                overhangIsLive = count.lastIsLive();
                // The gaps between a dump's objects are the JVM's free space. Our own fillers are not free.
                used += (isDump ? count.remainingBytes() : region.top()) - overhang;
                live += count.liveBytes() - (overhangIsLive ? overhang : 0);
            }
            liveBytesByIndex[index] = live;
            Candidate candidate = candidateByIndex[index];
            rows.add(new RegionLiveness(
                    index,
                    region.start(),
                    Labels.of(region.type()),
                    regionBytes,
                    used,
                    markedBefore.get(index) ? previousLive[index] : null,
                    live,
                    candidate == null ? null : candidate.efficiency(),
                    candidate == null ? 0 : candidate.rememberedCards(),
                    codeRoots[index]));
        }
        return List.copyOf(rows);
    }

    void transfer(Archive archive) {
        liveBytesByIndex = archive.longs(liveBytesByIndex);
    }

    private int[] codeRootsByIndex(int indexLimit) {
        int[] counts = new int[indexLimit];
        for (int root = 0; root < heap.roots().count(RootKind.CODE); root++) {
            counts[
                    heap.objects()
                            .regionOf(heap.roots().node(RootKind.CODE, root))
                            .index()]++;
        }
        return counts;
    }
}
