package io.shadowheap.engine.references;

import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.mark.MarkBitmap;
import io.shadowheap.engine.mark.ReferenceDiscovery;
import io.shadowheap.engine.mark.Tracer;
import io.shadowheap.engine.report.ReferenceStats;
import io.shadowheap.engine.report.RootStats;
import io.shadowheap.engine.roots.RootProcessor;
import io.shadowheap.engine.work.Crew;
import io.shadowheap.events.ClassDefined.Kind;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntPredicate;

/** Collects the references that one tracer meets, and settles them once all that is strongly reachable is marked. */
public final class ReferenceProcessor implements ReferenceDiscovery {
    /*
     * Every reference is discovered, whatever the state of its referent, and counted only afterwards. What a worker sees
     * of a referent during a concurrent trace depends on timing, and our counts must not.
     *
     * A referent that its source keeps is counted as cleared, but its edge stays: the observed JVM decides.
     */
    private enum Stage {
        STRONG,
        SOFT,
        FINALIZABLE
    }

    private final ShadowHeap heap;
    private final SoftPolicy softPolicy;
    private final DiscoveredList soft;
    private final DiscoveredList weak;
    private final DiscoveredList finals;
    private final DiscoveredList phantom;
    private final MarkBitmap discovered = new MarkBitmap();
    private Stage stage = Stage.STRONG;

    public ReferenceProcessor(ShadowHeap heap, SoftPolicy softPolicy, Crew crew) {
        this.heap = heap;
        this.softPolicy = softPolicy;
        this.soft = new DiscoveredList("soft", crew);
        this.weak = new DiscoveredList("weak", crew);
        this.finals = new DiscoveredList("final", crew);
        this.phantom = new DiscoveredList("phantom", crew);
    }

    public record Outcome(
            List<ReferenceStats> references, List<RootStats> weakRoots, long softBytes, long finalizableBytes) {}

    /** Prepares for a trace that has taken its snapshot. */
    public void begin() {
        discovered.cover(heap.nodeLimit());
        stage = Stage.STRONG;
    }

    @Override
    public boolean discover(int worker, int reference, long header) {
        if (stage == Stage.FINALIZABLE) {
            // A finalizer finds its object whole: references that only it can reach are followed, as in HotSpot.
            return discovered.isMarked(reference);
        }
        Kind kind = Header.kind(header);
        if (discovered.tryMark(reference)) {
            listOf(kind).add(worker, reference);
        }
        return !(stage == Stage.SOFT && kind == Kind.SOFT_REFERENCE && softPolicy.keeps(heap.id(reference)));
    }

    /** Settles the references in order of strength, and then the weak roots, which are as weak as phantoms. */
    public Outcome process(Tracer tracer, RootProcessor roots) {
        long softBytes = keepRecentlyUsed(tracer);
        ReferenceStats softStats = clearDead(soft, tracer);
        ReferenceStats weakStats = clearDead(weak, tracer);

        long discoveredFinals = dropLive(finals, tracer);
        long finalizableBytes = keepFinalizable(tracer);
        ReferenceStats finalStats = finals.stats(discoveredFinals, 0, finals.size());

        ReferenceStats phantomStats = clearDead(phantom, tracer);
        List<RootStats> weakRoots = roots.clearWeak(tracer::isLive);
        abandon(tracer);
        return new Outcome(
                List.of(softStats, weakStats, finalStats, phantomStats), weakRoots, softBytes, finalizableBytes);
    }

    /** Forgets what was discovered. */
    public void abandon(Tracer tracer) {
        List.of(soft, weak, finals, phantom).forEach(DiscoveredList::clear);
        for (Region region : tracer.scope().regions()) {
            discovered.clear(region.firstNode(), tracer.scope().tams(region));
        }
    }

    private long keepRecentlyUsed(Tracer tracer) {
        stage = Stage.SOFT;
        return keepAlive(soft, "policy", tracer, reference -> softPolicy.keeps(heap.id(reference)));
    }

    private long keepFinalizable(Tracer tracer) {
        stage = Stage.FINALIZABLE;
        return keepAlive(finals, "keep-alive", tracer, reference -> {
            Region region = heap.regionOf(reference);
            region.setFlag(reference - region.firstNode(), Header.ENQUEUED, isOurs(referent(reference)));
            return true;
        });
    }

    /** Marks the referents of the chosen references, and all that they reach; returns the bytes. */
    private long keepAlive(DiscoveredList list, String phase, Tracer tracer, IntPredicate chosen) {
        if (list.size() == 0) {
            return 0;
        }
        list.balance();
        return tracer.weighClosure(() -> list.process(phase, (worker, reference) -> {
            if (chosen.test(reference)) {
                tracer.reach(worker, referent(reference));
            }
            return true;
        }));
    }

    /** Leaves the references whose referent is dead; returns how many had a referent at all. */
    private long dropLive(DiscoveredList list, Tracer tracer) {
        var active = new LongAdder();
        list.balance();
        list.process("drop-live", (worker, reference) -> {
            int referent = referent(reference);
            if (referent != 0) {
                active.increment();
            }
            return !tracer.isLive(referent);
        });
        return active.sum();
    }

    private ReferenceStats clearDead(DiscoveredList list, Tracer tracer) {
        long active = dropLive(list, tracer);
        list.process("clear", (worker, reference) -> {
            if (isOurs(referent(reference))) {
                Region region = heap.regionOf(reference);
                region.slots()[region.firstSlot(reference - region.firstNode())] = 0;
            }
            return true;
        });
        return list.stats(active, list.size(), list.size());
    }

    private int referent(int reference) {
        Region region = heap.regionOf(reference);
        return region.slots()[region.firstSlot(reference - region.firstNode())];
    }

    /** Whether it is for us to say that the object is gone. */
    private boolean isOurs(int node) {
        return !Header.isKept(heap.header(node));
    }

    private DiscoveredList listOf(Kind kind) {
        return switch (kind) {
            case SOFT_REFERENCE -> soft;
            case WEAK_REFERENCE -> weak;
            case FINAL_REFERENCE -> finals;
            case PHANTOM_REFERENCE -> phantom;
            case INSTANCE, ARRAY -> throw new AssertionError(kind);
        };
    }
}
