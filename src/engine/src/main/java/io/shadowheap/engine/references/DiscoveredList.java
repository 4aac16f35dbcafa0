package io.shadowheap.engine.references;

import io.shadowheap.engine.report.ReferenceStats;
import io.shadowheap.engine.work.Crew;
import io.shadowheap.engine.work.PhaseClock;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The references of one type that one trace discovered, on a list for each worker, and what became of them. */
final class DiscoveredList {
    private final String type;
    private final Crew crew;
    private final List<IntArrayList> byWorker;
    private final List<ReferenceStats.Work> work = new ArrayList<>();
    private long balanceNanos;

    DiscoveredList(String type, Crew crew) {
        this.type = type;
        this.crew = crew;
        this.byWorker = Stream.generate(IntArrayList::new).limit(crew.size()).toList();
    }

    interface Filter {
        /** Returns whether the reference stays on its list. */
        boolean keep(int worker, int reference);
    }

    void add(int worker, int reference) {
        byWorker.get(worker).add(reference);
    }

    int size() {
        return byWorker.stream().mapToInt(IntArrayList::size).sum();
    }

    /** Evens out the lists, since one worker may have met most of the references. */
    void balance() {
        long start = System.nanoTime();
        int share = (size() + byWorker.size() - 1) / byWorker.size();
        int taker = 0;
        for (IntArrayList giver : byWorker) {
            while (giver.size() > share) {
                while (byWorker.get(taker).size() >= share) {
                    taker++;
                }
                byWorker.get(taker).add(giver.popInt());
            }
        }
        balanceNanos += System.nanoTime() - start;
    }

    /** Runs one phase over all lists in parallel. The filter must not discover more. */
    void process(String phase, Filter filter) {
        if (size() == 0) {
            return;
        }
        long[] nanosByWorker = new long[crew.size()];
        crew.share(byWorker.size(), (worker, index) -> {
            long start = System.nanoTime();
            byWorker.get(index).removeIf(reference -> !filter.keep(worker, reference));
            nanosByWorker[worker] += System.nanoTime() - start;
        });
        for (int worker = 0; worker < nanosByWorker.length; worker++) {
            work.add(new ReferenceStats.Work(phase, worker, PhaseClock.millis(nanosByWorker[worker])));
        }
    }

    ReferenceStats stats(long discovered, long cleared, long enqueued) {
        return new ReferenceStats(
                type, discovered, cleared, enqueued, PhaseClock.millis(balanceNanos), List.copyOf(work));
    }

    void clear() {
        byWorker.forEach(IntArrayList::clear);
        work.clear();
        balanceNanos = 0;
    }
}
