package io.shadowheap.engine.analysis;

import io.shadowheap.engine.analysis.dominators.DominatorSearch;
import io.shadowheap.engine.analysis.dominators.DominatorTree;
import io.shadowheap.engine.analysis.dominators.RetainedGroups;
import io.shadowheap.engine.analysis.graph.HeapGraph;
import io.shadowheap.engine.analysis.growth.OutsideWatch;
import io.shadowheap.engine.analysis.growth.Series;
import io.shadowheap.engine.analysis.leaks.Accusation;
import io.shadowheap.engine.analysis.leaks.HolderWatch;
import io.shadowheap.engine.analysis.leaks.Holders;
import io.shadowheap.engine.analysis.leaks.Piles;
import io.shadowheap.engine.analysis.paths.PathSearch;
import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.engine.heap.ShadowHeap;
import io.shadowheap.engine.mark.LastMarking;
import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.HeapObject;
import io.shadowheap.engine.report.Suspect;
import io.shadowheap.engine.report.ThreadStack;
import io.shadowheap.engine.report.Verdict;
import io.shadowheap.engine.roots.RootTable;
import io.shadowheap.engine.sites.FoundSites;
import io.shadowheap.engine.sites.SiteLedger;
import io.shadowheap.engine.work.Crew;
import io.shadowheap.engine.work.PhaseClock;
import io.shadowheap.events.DumpStarted;
import io.shadowheap.events.Event;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.Heartbeat;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.ThreadDefined;
import io.shadowheap.events.WalkStarted;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Analyses one run's markings, and keeps what it takes to compare them. It holds no heap in between. */
public final class Analyst {
    /** How often the verdict is renewed while something grows outside the heap. */
    private static final long VERDICT_INTERVAL_MICROS = 30_000_000;

    /** Five arrays of ints and some bitmaps, less the ids and their index, which a dump does without. */
    private static final int BYTES_PER_OBJECT = 13;

    private final Map<Integer, ThreadDefined> threadById = new TreeMap<>();
    private final HolderWatch holders = new HolderWatch();
    private final OutsideWatch outside = new OutsideWatch();
    private List<Suspect> suspects = List.of();
    private @Nullable Long maxHeapBytes;
    private @Nullable Verdict verdict;
    private long firstMicros;
    private long lastMicros;

    /** Where a heap came from, which decides how much of it is reported. A dump is analysed once, and so in more detail. */
    public enum Source {
        WALK(400, 50),
        EXACT(400, 50),
        DUMP(4000, 500);

        private static final int HOLDERS = 100;
        private static final int GROUPS = 100;

        private final int objects;
        private final int classesWithPaths;

        Source(int objects, int classesWithPaths) {
            this.objects = objects;
            this.classesWithPaths = classesWithPaths;
        }
    }

    /** A heap whose marking has just completed, and on which no worker runs. */
    public record Marked(
            Source source,
            ShadowHeap objects,
            RootTable roots,
            LastMarking marking,
            SiteLedger ledger,
            FoundSites foundSites,
            Crew crew) {}

    /** About how much memory a dump's analysis takes while it runs, beyond the heap's. */
    public static long bytesFor(long objects) {
        return objects * BYTES_PER_OBJECT;
    }

    /** Takes note of any event, and returns a new verdict if it calls for one. */
    public @Nullable Verdict observe(long micros, Event event) {
        if (event instanceof ThreadDefined thread) {
            threadById.put(thread.id(), thread);
        } else if (event instanceof DumpStarted || (event instanceof WalkStarted walk && walk.baseline())) {
            threadById.clear();
        } else if (event instanceof JvmDescribed jvm) {
            maxHeapBytes = jvm.maxHeapBytes();
        } else if (event instanceof JvmCollection collection) {
            holders.collected(micros);
            outside.heapUsed(
                    collection.before() == null ? 0 : collection.before().usedBytes());
        } else if (event instanceof Heartbeat beat) {
            outside.add(micros, beat);
            Verdict last = verdict;
            boolean due = last == null
                    ? !outside.growing().isEmpty()
                    : last.outside().size() != growingOutside().size()
                            || (!last.outside().isEmpty() && micros - last.micros() >= VERDICT_INTERVAL_MICROS);
            return due ? verdict(micros) : null;
        }
        return null;
    }

    /** How much of a growing heap is resident can only be guessed, so resident memory counts if it grows far faster. */
    private List<Verdict.Outside> growingOutside() {
        double heapPerMinute = suspects.stream()
                .mapToDouble(suspect ->
                        suspect.growth() == null ? 0 : suspect.growth().perMinute())
                .sum();
        return outside.growing().stream()
                .filter(each -> !each.kind().equals("resident") || each.growth().perMinute() > 2 * heapPerMinute)
                .toList();
    }

    /** Whether the last analysis is at least so old, or there has been none. */
    public boolean isOlderThan(long intervalMicros, long micros) {
        return holders.markings() == 0 || micros - lastMicros >= intervalMicros;
    }

    public Verdict verdict(long micros) {
        verdict = Verdicts.of(micros, holders.markings(), (lastMicros - firstMicros) / 1e6, suspects, growingOutside());
        return verdict;
    }

    /** @param micros when the heap was as it is now */
    public HeapAnalysis analyse(Marked marked, long cycleNo, long micros) {
        long start = System.nanoTime();
        firstMicros = holders.markings() == 0 ? micros : firstMicros;
        lastMicros = micros;
        ShadowHeap heap = marked.objects;
        Source source = marked.source;
        var graph = new HeapGraph(heap, marked.roots, marked.marking, threadById);
        if (source == Source.DUMP) {
            heap.ids().clear(); // No event can name its objects any more, and we need the room.
        }

        int[] spare = new int[Math.toIntExact(heap.footprint().objects() + 2)];
        var paths = new PathSearch(graph, spare, source != Source.DUMP);
        DominatorTree tree = DominatorSearch.run(graph, paths.reach(), spare);
        var found = new Holders(paths.tree());
        List<Accusation> growing = holders.add(micros, found, heap, source != Source.EXACT);
        List<Accusation> accused = source == Source.DUMP && holders.markings() < Series.MIN_READINGS
                ? found.accumulationPoints()
                : growing;
        var groups = new RetainedGroups(graph, tree);
        var piles = new Piles(accused, heap, paths, tree, marked.foundSites);
        var objects = new ArrayList<HeapObject>();
        List<Runnable> passes = List.of(
                () -> objects.addAll(TreeTop.of(graph, paths, tree, source.objects)), groups::count, piles::measure);
        marked.crew.share(passes.size(), (worker, pass) -> passes.get(pass).run());
        List<HeapAnalysis.Retained> classes = groups.classes();
        long liveBytes = tree.retainedBytes(0);
        suspects = piles.suspects(marked.ledger, maxHeapBytes == null ? null : Long.valueOf(maxHeapBytes - liveBytes));
        var classPaths = ClassPaths.of(paths.tree(), heap.classes(), classes, source.classesWithPaths);
        var threads = source == Source.DUMP ? ThreadStacks.of(graph, paths, tree) : List.<ThreadStack>of();
        return new HeapAnalysis(
                cycleNo,
                micros,
                PhaseClock.millis(System.nanoTime() - start),
                liveBytes,
                suspects,
                found.rows(Source.HOLDERS),
                classes,
                groups.packages(Source.GROUPS),
                groups.loaders(Source.GROUPS),
                classPaths,
                List.copyOf(objects),
                threads);
    }

    /** The agent names a thread by its object, and does not say when one ends. */
    public void forgotten(long objectId) {
        if (objectId != EventSink.NULL && objectId <= Integer.MAX_VALUE) {
            threadById.computeIfPresent((int) objectId, (id, thread) -> thread.objectId() == objectId ? null : thread);
        }
    }

    public void transfer(Archive archive) {
        var threads = new ArrayList<>(threadById.values());
        archive.records(threads, ThreadDefined.class);
        threads.forEach(thread -> threadById.put(thread.id(), thread));
        holders.transfer(archive);
        outside.transfer(archive);
        var latest = new ArrayList<>(suspects);
        archive.records(latest, Suspect.class);
        suspects = List.copyOf(latest);
        maxHeapBytes = archive.optional(maxHeapBytes);
        verdict = archive.optional(verdict, Verdict.class);
        firstMicros = archive.value(firstMicros);
        lastMicros = archive.value(lastMicros);
    }
}
