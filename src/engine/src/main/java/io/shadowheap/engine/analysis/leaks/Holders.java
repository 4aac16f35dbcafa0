package io.shadowheap.engine.analysis.leaks;

import io.shadowheap.engine.analysis.paths.Path;
import io.shadowheap.engine.analysis.paths.PathTree;
import io.shadowheap.engine.report.HeapAnalysis;
import java.util.Comparator;
import java.util.List;

/** The paths of one marking at which memory gathers, rather than passes through. */
public final class Holders {
    private static final long MIN_BYTES = 4096;
    private static final int MAX_HOLDERS = 400;

    private static final int MAX_ACCUMULATION_POINTS = 10;
    private static final int MIN_ACCUMULATION_PERCENT = 2;
    private static final int MIN_ENTRIES_EACH = 8;

    private final PathTree tree;
    private final List<Path> largestFirst;

    public Holders(PathTree tree) {
        this.tree = tree;
        this.largestFirst = tree.all().stream()
                .filter(path -> path.heldBytes() >= MIN_BYTES && path.isShown() && path.isStrong())
                .filter(path -> fansOut(path, 2) || isBulky(path))
                .sorted(Comparator.comparingLong(Path::heldBytes).reversed())
                .limit(MAX_HOLDERS)
                .toList();
    }

    /** At the top of a path, the members are entries themselves: many threads, or many roots. */
    private static boolean fansOut(Path path, int entriesEach) {
        return path.entries() >= entriesEach * path.members()
                || (path.above() == null && path.members() >= entriesEach);
    }

    private static boolean isBulky(Path path) {
        return 2 * path.ownBytes() >= path.heldBytes();
    }

    PathTree tree() {
        return tree;
    }

    List<Path> largestFirst() {
        return largestFirst;
    }

    /**
     * What one dump can tell: where many objects, or a few huge ones, hang from one place. A map of services is no such
     * place if one of the services has most of its bytes.
     */
    public List<Accusation> accumulationPoints() {
        List<Path> large = largestFirst.stream()
                .filter(path -> path.heldBytes() * 100 >= tree.top().heldBytes() * MIN_ACCUMULATION_PERCENT)
                .filter(path -> fansOut(path, MIN_ENTRIES_EACH) || isBulky(path))
                .toList();
        List<Path> spread = large.stream()
                .filter(path -> large.stream().noneMatch(below -> concentrates(below, path)))
                .toList();
        return spread.stream()
                .filter(path -> spread.stream().noneMatch(path::isBelow))
                .limit(MAX_ACCUMULATION_POINTS)
                .map(path -> new Accusation(path, null))
                .toList();
    }

    private static boolean concentrates(Path below, Path path) {
        return below.isBelow(path) && 2 * below.heldBytes() > path.heldBytes() && 4 * below.members() <= path.entries();
    }

    /** The largest, less those that are only a part of each entry of another. */
    public List<HeapAnalysis.Holder> rows(int limit) {
        return largestFirst.stream()
                .filter(path -> fansOut(path, 2) || path.members() < MIN_ENTRIES_EACH)
                .limit(limit)
                .map(path -> new HeapAnalysis.Holder(path.steps(), path.entries(), path.heldBytes()))
                .toList();
    }
}
