package io.shadowheap.engine.cards;

import io.shadowheap.engine.cards.CardTally.Measure;
import io.shadowheap.engine.cards.ChunkPlan.Chunk;
import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.mark.LastMarking;
import io.shadowheap.engine.report.CardStats;
import io.shadowheap.engine.work.Crew;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One kind of pass over a table's dirty cards, in parallel. It cleans the cards that it visits. */
public final class CardScan {
    /** Neighbouring chunks go together, since workers that alternate write to the same lines of the table and the bitmap. */
    private static final int CLAIMS_PER_WORKER = 16;

    private final String pass;
    private final ShadowHeap heap;
    private final OldCards cards;
    private final LastMarking marking;
    private final Crew crew;
    private final List<CardTally> byWorker;
    private final List<DirtyRuns> runsByWorker;
    private final CardTally thisScan = new CardTally();
    private final CardTally wholeRun = new CardTally();

    public CardScan(String pass, ShadowHeap heap, OldCards cards, LastMarking marking, Crew crew) {
        this.pass = pass;
        this.heap = heap;
        this.cards = cards;
        this.marking = marking;
        this.crew = crew;
        this.byWorker = Stream.generate(CardTally::new).limit(crew.size()).toList();
        this.runsByWorker = Stream.generate(DirtyRuns::new).limit(crew.size()).toList();
    }

    public interface SlotVisitor {
        /** Gets slots {@code from..to)} of a region, all on one card; returns whether that is to be dirty in the write table. */
        boolean visit(int worker, Region holder, int from, int to, int card);
    }

    public List<CardStats> scan(CardTable table, SlotVisitor visitor) {
        List<Region> dirtyRegions = dirtyRegions(table);
        List<Chunk> chunks = ChunkPlan.of(dirtyRegions, cards.cardsPerRegion());
        byWorker.forEach(CardTally::reset);
        int perClaim = 1 + chunks.size() / (CLAIMS_PER_WORKER * crew.size());
        crew.share((chunks.size() + perClaim - 1) / perClaim, (worker, claim) -> {
            for (int index = claim * perClaim; index < Math.min(chunks.size(), (claim + 1) * perClaim); index++) {
                scanChunk(worker, table, chunks.get(index), visitor);
            }
        });

        thisScan.reset();
        byWorker.forEach(thisScan::add);
        long cleanRegions = heap.usedRegions() - heap.youngRegions() - dirtyRegions.size();
        thisScan.total(Measure.CLEAN_CARDS, cleanRegions * cards.cardsPerRegion());
        wholeRun.add(thisScan);
        var stats = new ArrayList<CardStats>();
        stats.add(thisScan.toStats(pass, "scan", null));
        for (int worker = 0; worker < byWorker.size(); worker++) {
            stats.add(byWorker.get(worker).toStats(pass, "worker", worker));
        }
        stats.add(wholeRun.toStats(pass, "run", null));
        return stats;
    }

    public void transfer(Archive archive) {
        wholeRun.transfer(archive);
    }

    /** Regions with no dirty card get no chunks, so that a scan's time follows the dirty cards. */
    private List<Region> dirtyRegions(CardTable table) {
        var regions = new ArrayList<Region>();
        int perRegion = cards.cardsPerRegion();
        for (int card = table.nextDirty(0); card >= 0; card = table.nextDirty((card / perRegion + 1) * perRegion)) {
            regions.add(heap.region(card / perRegion));
        }
        return regions;
    }

    private void scanChunk(int worker, CardTable table, Chunk chunk, SlotVisitor visitor) {
        DirtyRuns runs = runsByWorker.get(worker);
        CardTally tally = byWorker.get(worker);
        Region region = chunk.region().head();
        runs.take(table, chunk, tally);
        int objects = 0;
        if (runs.count() > 0) {
            ObjectStarts starts = cards.starts(region);
            runs.prefetch(region, starts);
            for (int run = 0; run < runs.count(); run++) {
                for (int card = runs.from(run); card < runs.to(run); card++) {
                    objects += scanCard(worker, region, starts, card, card == runs.from(run), visitor);
                }
            }
        }
        tally.record(Measure.OBJECTS_SCANNED, objects);
    }

    /**
     * Scans the instances that start on a card, and the elements that lie on it. Returns how many objects; an array counts
     * once in a run of cards.
     */
    private int scanCard(
            int worker, Region region, ObjectStarts starts, int card, boolean beginsRun, SlotVisitor visitor) {
        long low = Cards.address(card) - region.start();
        int first = starts.covering(Cards.at(low));
        int end = starts.firstFrom(Cards.at(low) + 1);
        int firstOwn = starts.firstFrom(Cards.at(low));
        int dead = marking.nextDead(region, first, end);
        long[] headers = region.headers();
        int scanned = 0;
        // The slots of neighbours adjoin, and are visited together.
        int from = Header.firstSlot(headers[firstOwn]);
        for (int ordinal = first; ordinal < end; ordinal++) {
            long header = headers[ordinal];
            int next = Header.firstSlot(headers[ordinal + 1]);
            if (ordinal == dead | Header.isFiller(header) | Header.isArray(header)) {
                visitSlots(worker, region, from, Header.firstSlot(header), card, visitor);
                from = next;
                if (ordinal == dead) {
                    dead = marking.nextDead(region, ordinal + 1, end);
                } else if (Header.isArray(header) && scanElements(worker, region, ordinal, card, visitor)) {
                    scanned += beginsRun || Cards.ofSlot(region, ordinal, 0) == card ? 1 : 0;
                }
            } else if (ordinal >= firstOwn) {
                scanned += Integer.signum(next - Header.firstSlot(header));
            }
        }
        visitSlots(worker, region, from, Header.firstSlot(headers[end]), card, visitor);
        return scanned;
    }

    private boolean scanElements(int worker, Region region, int ordinal, int card, SlotVisitor visitor) {
        if (region.slotCount(ordinal) == 0) {
            return false;
        }
        int firstSlot = region.firstSlot(ordinal);
        int from = firstSlot + Cards.elementFrom(region, ordinal, Cards.address(card) - region.start());
        int to = firstSlot + Cards.elementFrom(region, ordinal, Cards.address(card + 1) - region.start());
        visitSlots(worker, region, from, to, card, visitor);
        return from < to;
    }

    private void visitSlots(int worker, Region region, int from, int to, int card, SlotVisitor visitor) {
        if (from < to && visitor.visit(worker, region, from, to, card)) {
            cards.write().dirty(card);
        }
    }
}
