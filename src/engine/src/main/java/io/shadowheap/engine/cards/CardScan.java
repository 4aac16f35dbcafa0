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
    private final String pass;
    private final ShadowHeap heap;
    private final OldCards cards;
    private final LastMarking marking;
    private final Crew crew;
    private final List<CardTally> byWorker;
    private final CardTally thisScan = new CardTally();
    private final CardTally wholeRun = new CardTally();

    public CardScan(String pass, ShadowHeap heap, OldCards cards, LastMarking marking, Crew crew) {
        this.pass = pass;
        this.heap = heap;
        this.cards = cards;
        this.marking = marking;
        this.crew = crew;
        this.byWorker = Stream.generate(CardTally::new).limit(crew.size()).toList();
    }

    public interface SlotVisitor {
        /** Called for each slot that is not null; returns whether its card is to be dirty in the write table. */
        boolean visit(int worker, Region holder, int slotIndex, int card);
    }

    public List<CardStats> scan(CardTable table, SlotVisitor visitor) {
        List<Region> dirtyRegions = dirtyRegions(table);
        List<Chunk> chunks = ChunkPlan.of(dirtyRegions, cards.cardsPerRegion());
        byWorker.forEach(CardTally::reset);
        crew.share(chunks.size(), (worker, index) -> scanChunk(worker, table, chunks.get(index), visitor));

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

    /** Goes from high cards to low, so a card that the visitor dirties again is not met twice. */
    private void scanChunk(int worker, CardTable table, Chunk chunk, SlotVisitor visitor) {
        int dirtyCards = 0;
        int longestDirty = 0;
        int longestClean = 0;
        int runs = 0;
        int objects = 0;
        for (int end = chunk.to(); end > chunk.from(); ) {
            int runEnd = table.highest(chunk.from(), end, true) + 1;
            int runStart = table.highest(chunk.from(), runEnd, false) + 1;
            longestClean = Math.max(longestClean, end - runEnd);
            runs += runEnd < end ? 1 : 0;
            if (runStart < runEnd) {
                table.set(runStart, runEnd, false);
                objects += scanRun(worker, chunk.region().head(), runStart, runEnd, visitor);
                dirtyCards += runEnd - runStart;
                longestDirty = Math.max(longestDirty, runEnd - runStart);
                runs++;
            }
            end = runStart;
        }
        CardTally tally = byWorker.get(worker);
        tally.record(Measure.DIRTY_CARDS, dirtyCards);
        tally.record(Measure.CLEAN_CARDS, chunk.to() - chunk.from() - dirtyCards);
        tally.record(Measure.LONGEST_DIRTY_RUN, longestDirty);
        tally.record(Measure.LONGEST_CLEAN_RUN, longestClean);
        tally.record(Measure.ALTERNATIONS, runs - 1);
        tally.record(Measure.OBJECTS_SCANNED, objects);
    }

    /** Scans the instances that start on a run of cards, and the elements that lie on it. Returns how many objects. */
    private int scanRun(int worker, Region region, int fromCard, int toCard, SlotVisitor visitor) {
        long low = Cards.address(fromCard) - region.start();
        long high = Cards.address(toCard) - region.start();
        ObjectStarts starts = cards.starts(region);
        int judged = marking.tams(region) - region.firstNode();
        int scanned = 0;
        for (int ordinal = starts.covering(Cards.at(low)); ordinal < starts.watermark(); ordinal++) {
            long offset = region.offset(ordinal);
            if (offset >= high) {
                break;
            }
            long header = region.header(ordinal);
            int end = region.firstSlot(ordinal + 1);
            if (Header.firstSlot(header) == end
                    || Header.isFiller(header)
                    || (ordinal < judged && marking.isDead(region, ordinal))) {
                continue;
            }
            if (Header.isArray(header)) {
                scanned += scanElements(worker, region, ordinal, low, high, visitor) ? 1 : 0;
            } else if (offset >= low) {
                visitSlots(worker, region, Header.firstSlot(header), end, Cards.at(region.start() + offset), visitor);
                scanned++;
            }
        }
        return scanned;
    }

    private boolean scanElements(int worker, Region region, int ordinal, long low, long high, SlotVisitor visitor) {
        int firstSlot = region.firstSlot(ordinal);
        int first = Cards.elementFrom(region, ordinal, low);
        int end = Cards.elementFrom(region, ordinal, high);
        for (int from = first; from < end; ) {
            int card = Cards.ofSlot(region, ordinal, from);
            int to = Cards.elementFrom(region, ordinal, Cards.address(card + 1) - region.start());
            visitSlots(worker, region, firstSlot + from, firstSlot + to, card, visitor);
            from = to;
        }
        return first < end;
    }

    private void visitSlots(int worker, Region region, int from, int to, int card, SlotVisitor visitor) {
        int[] slots = region.slots();
        boolean dirty = false;
        for (int slot = from; slot < to; slot++) {
            dirty |= slots[slot] != 0 && visitor.visit(worker, region, slot, card);
        }
        if (dirty) {
            cards.write().dirty(card);
        }
    }
}
