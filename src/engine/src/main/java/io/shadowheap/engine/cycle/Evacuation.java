package io.shadowheap.engine.cycle;

import io.shadowheap.engine.cards.CardScan;
import io.shadowheap.engine.cards.Cards;
import io.shadowheap.engine.cards.OldCards;
import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.mark.MarkBitmap;
import io.shadowheap.engine.mark.MarkScope;
import io.shadowheap.engine.mark.MarkSettings;
import io.shadowheap.engine.mark.Tracer;
import io.shadowheap.engine.predict.Policy;
import io.shadowheap.engine.predict.SurvivalRates;
import io.shadowheap.engine.predict.YoungOutcome;
import io.shadowheap.engine.references.ReferenceProcessor;
import io.shadowheap.engine.roots.RootProcessor;
import io.shadowheap.engine.work.Crew;
import io.shadowheap.engine.work.PhaseClock;
import java.util.ArrayList;
import java.util.List;

/** The phases of a young or mixed cycle, and the compaction that ends a full one. The mutator waits throughout. */
final class Evacuation {
    private static final int[] NO_MIRRORS = {};

    private final CollectedHeap heap;
    private final ShadowHeap objects;
    private final Crew crew;
    private final CycleObserver observer;
    private final RootProcessor roots;
    private final ReferenceProcessor references;
    private final Tracer tracer;
    private final MarkBitmap survivors = new MarkBitmap();
    private final CardScan scanPass;
    private final CardScan updatePass;

    Evacuation(CollectedHeap heap, Crew crew, MarkSettings settings, CycleObserver observer) {
        this.heap = heap;
        this.objects = heap.objects();
        this.crew = crew;
        this.observer = observer;
        this.roots = new RootProcessor(heap.roots(), objects, crew);
        this.references = new ReferenceProcessor(objects, heap.softPolicy(), crew);
        this.tracer = new Tracer(crew, settings, references);
        this.scanPass = new CardScan("scan", objects, heap.cards(), heap.lastMarking(), crew);
        this.updatePass = new CardScan("update", objects, heap.cards(), heap.lastMarking(), crew);
    }

    record Result(YoungOutcome outcome, int oldRegions, long movedObjects, long movedBytes, long dirtyCards) {
        static final Result NONE = new Result(YoungOutcome.UNKNOWN, 0, 0, 0, 0);
    }

    /** Collects all young regions, and these old ones. */
    Result run(CycleDraft draft, List<Region> oldRegions, Policy policy, boolean hasKeptObjects) {
        objects.eden().retire();
        objects.survivor().retire();
        List<Region> eden = List.copyOf(objects.eden().regions());
        List<Region> survivor = List.copyOf(objects.survivor().regions());
        var collected = new ArrayList<>(eden);
        collected.addAll(survivor);
        collected.addAll(oldRegions);
        observer.beforeEvacuation(collected);

        PhaseClock phases = draft.phases;
        tracer.begin(survivors, objects.nodeLimit(), collected, NO_MIRRORS);
        references.begin();
        phases.time("merge-cards", () -> prepareReadTable(oldRegions));
        phases.time("scan-roots", () -> scanRoots(draft, hasKeptObjects));
        long dirtyCards = phases.call("scan-cards", () -> scanCards(draft));
        phases.time("trace", tracer::drain);
        phases.time("references", () -> processReferences(draft));
        tracer.bookTo("evacuate");
        draft.workers.addAll(tracer.takeStats());

        var relocation = new Relocation(heap, collected);
        phases.time("copy", () -> relocation.copy(survivors, policy.tenuringThreshold(), policy.maxSurvivorRegions()));
        collected.forEach(region -> survivors.clear(region.firstNode(), region.firstNode() + region.count()));
        tracer.end();
        phases.time("update", () -> relocation.finish(draft, roots, updatePass, crew));
        return new Result(
                outcome(relocation, eden, survivor),
                oldRegions.size(),
                relocation.movedObjects(),
                relocation.movedBytes(),
                dirtyCards);
    }

    /** Moves all that a marking of the whole heap left, humongous objects aside, to new old regions. */
    void compact(CycleDraft draft) {
        objects.old().retire();
        var moving = new ArrayList<Region>();
        heap.cards().cover();
        for (Region region : objects.regions()) {
            setCards(region, region.type().isHumongous());
            if (!region.type().isHumongous()) {
                moving.add(region);
            }
        }
        var relocation = new Relocation(heap, moving);
        draft.phases.time("copy", () -> relocation.copy(heap.lastMarking().finished(), 0, 0));
        relocation.finish(draft, roots, updatePass, crew);
    }

    void transfer(Archive archive) {
        scanPass.transfer(archive);
        updatePass.transfer(archive);
    }

    private void setCards(Region region, boolean dirty) {
        int first = Cards.at(region.start());
        heap.cards().write().set(first, first + heap.cards().cardsPerRegion(), dirty);
    }

    private void prepareReadTable(List<Region> oldRegions) {
        OldCards cards = heap.cards();
        cards.cover();
        if (oldRegions.isEmpty()) {
            cards.swapTables();
            return;
        }
        oldRegions.forEach(region -> heap.remembered().mergeInto(cards.read(), region));
        cards.mergeTables();
        oldRegions.forEach(cards::forget); // Their objects are traced if they live, not scanned.
    }

    /** A found object stays until the agent forgets it, so it is a root here. Only a marking says whether it lives. */
    private void scanRoots(CycleDraft draft, boolean hasKeptObjects) {
        if (draft.kind == CycleDraft.Kind.MARK) {
            roots.markStrong(tracer::reach); // The marking reports its own use of the roots.
        } else {
            draft.roots.addAll(roots.markStrong(tracer::reach));
        }
        List<Region> regions = hasKeptObjects ? tracer.scope().regions() : List.of();
        crew.share(regions.size(), (worker, index) -> {
            Region region = regions.get(index);
            for (int ordinal = 0; ordinal < region.count(); ordinal++) {
                if (Header.isKept(region.header(ordinal))) {
                    tracer.reach(worker, region.firstNode() + ordinal);
                }
            }
        });
    }

    private long scanCards(CycleDraft draft) {
        var stats = scanPass.scan(heap.cards().read(), this::visitOldSlots);
        draft.cards.addAll(stats);
        draft.cardSources = heap.cards().takeSources();
        return stats.get(0).dirtyCards();
    }

    /** A card that points into the collected regions is dirtied again, for the pass that updates it. */
    private boolean visitOldSlots(int worker, Region holder, int from, int to, int card) {
        int[] slots = holder.slots();
        MarkScope collected = tracer.scope();
        boolean pointsIn = false;
        for (int slot = from; slot < to; slot++) {
            if (collected.contains(slots[slot])) {
                tracer.reach(worker, slots[slot]);
                pointsIn = true;
            }
        }
        heap.remembered().addAll(holder, from, to, card);
        return pointsIn;
    }

    private void processReferences(CycleDraft draft) {
        ReferenceProcessor.Outcome outcome = references.process(tracer, roots);
        if (draft.kind != CycleDraft.Kind.MARK) {
            draft.references = outcome.references();
            draft.roots.addAll(outcome.weakRoots());
        }
    }

    private YoungOutcome outcome(Relocation relocation, List<Region> eden, List<Region> survivor) {
        return new YoungOutcome(
                YoungOutcome.Basis.OBJECTS,
                eden.stream().mapToLong(Region::top).sum(),
                eden.stream().mapToLong(relocation::survivingBytes).sum(),
                relocation.movedBytes(),
                relocation.promotedBytes(),
                relocation.bytesByAge(),
                rates(relocation, eden),
                rates(relocation, survivor));
    }

    private SurvivalRates rates(Relocation relocation, List<Region> inOrderOfRetirement) {
        int count = inOrderOfRetirement.size();
        double[] rates = new double[Math.min(count, Policy.MAX_AGES)];
        for (int age = 0; age < rates.length; age++) {
            rates[age] = (double) relocation.survivingBytes(inOrderOfRetirement.get(count - 1 - age))
                    / objects.regionBytes();
        }
        return SurvivalRates.exact(rates);
    }
}
