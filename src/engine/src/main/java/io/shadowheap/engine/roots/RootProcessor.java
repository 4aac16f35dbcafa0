package io.shadowheap.engine.roots;

import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.report.RootStats;
import io.shadowheap.engine.work.Crew;
import io.shadowheap.engine.work.PhaseClock;
import io.shadowheap.events.Labels;
import io.shadowheap.events.RootKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;

/** Shares the roots among the workers: each kind is one task, and a large kind is several. */
public final class RootProcessor {
    private static final Set<RootKind> LARGE = EnumSet.of(RootKind.THREAD_STACK, RootKind.CLASS_LOADER, RootKind.CODE);
    private static final int PIECE = 512;
    private static final List<RootKind> KINDS = List.of(RootKind.values());

    private final RootTable roots;
    private final ShadowHeap heap;
    private final Crew crew;

    public RootProcessor(RootTable roots, ShadowHeap heap, Crew crew) {
        this.roots = roots;
        this.heap = heap;
        this.crew = crew;
    }

    public interface Reach {
        void reach(int worker, int node);
    }

    /** Reaches what the strong roots hold. */
    public List<RootStats> markStrong(Reach marker) {
        return process("mark", RootKind::isStrong, (worker, nodes, index) -> {
            marker.reach(worker, nodes[index]);
            return false;
        });
    }

    /** Clears the weak roots of dead objects. Where the source keeps the object, the root is only counted. */
    public List<RootStats> clearWeak(IntPredicate isLive) {
        return process("clear", kind -> !kind.isStrong(), (worker, nodes, index) -> {
            boolean dead = !isLive.test(nodes[index]);
            if (dead && !Header.isKept(heap.header(nodes[index]))) {
                nodes[index] = 0;
            }
            return dead;
        });
    }

    /** Points every root at its object's new place. */
    public List<RootStats> evacuate(IntUnaryOperator forward) {
        return process("evacuate", kind -> true, (worker, nodes, index) -> {
            nodes[index] = forward.applyAsInt(nodes[index]);
            return false;
        });
    }

    private List<RootStats> process(String use, Predicate<RootKind> kinds, Visitor visitor) {
        List<Piece> pieces = pieces(kinds);
        Tally[][] tallies = new Tally[KINDS.size()][crew.size()];
        crew.share(pieces.size(), (worker, index) -> {
            Piece piece = pieces.get(index);
            long start = System.nanoTime();
            int[] nodes = roots.nodes(piece.kind);
            int cleared = 0;
            for (int root = piece.from; root < piece.to; root++) {
                cleared += visitor.visit(worker, nodes, root) ? 1 : 0;
            }
            var done = new Tally(piece.to - piece.from, cleared, System.nanoTime() - start);
            Tally[] byWorker = tallies[piece.kind.ordinal()];
            byWorker[worker] = byWorker[worker] == null ? done : byWorker[worker].plus(done);
        });
        var stats = new ArrayList<RootStats>();
        for (RootKind kind : KINDS) {
            for (int worker = 0; worker < crew.size(); worker++) {
                Tally tally = tallies[kind.ordinal()][worker];
                if (tally != null) {
                    stats.add(new RootStats(
                            use, Labels.of(kind), worker, tally.count, tally.cleared, PhaseClock.millis(tally.nanos)));
                    if (tally.cleared > 0) {
                        roots.dropCleared(kind);
                    }
                }
            }
        }
        return stats;
    }

    private List<Piece> pieces(Predicate<RootKind> kinds) {
        var pieces = new ArrayList<Piece>();
        for (RootKind kind : KINDS) {
            int count = kinds.test(kind) ? roots.count(kind) : 0;
            int size = LARGE.contains(kind) ? PIECE : count;
            for (int from = 0; from < count; from += size) {
                pieces.add(new Piece(kind, from, Math.min(count, from + size)));
            }
        }
        return pieces;
    }

    private interface Visitor {
        /** Returns whether the root's object is dead. */
        boolean visit(int worker, int[] nodes, int index);
    }

    private record Piece(RootKind kind, int from, int to) {}

    private record Tally(long count, long cleared, long nanos) {
        Tally plus(Tally other) {
            return new Tally(count + other.count, cleared + other.cleared, nanos + other.nanos);
        }
    }
}
