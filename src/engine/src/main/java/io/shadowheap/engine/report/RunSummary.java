package io.shadowheap.engine.report;

import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.Labels;
import io.shadowheap.events.Notice;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A run at a glance, in the one shape that the command and the service both give. Null parts are left out.
 *
 * @param partial whether the input was incomplete
 * @param phases the top-level phases of our last marking
 * @param collections the observed JVM's own, up to {@link #MAX_COLLECTIONS} of the latest
 * @param dominators the objects that no other dominates
 */
public record RunSummary(
        String name,
        boolean partial,
        @Nullable List<String> notices,
        @Nullable JvmDescribed jvm,
        @Nullable Heap heap,
        @Nullable List<ClassRow> classes,
        @Nullable List<RegionRow> regions,
        @Nullable List<PhaseRow> phases,
        @Nullable List<SiteRow> sites,
        @Nullable List<CollectionRow> collections,
        @Nullable Verdict verdict,
        @Nullable List<Suspect> suspects,
        @Nullable List<ObjectRow> dominators,
        @Nullable List<HeapAnalysis.Retained> packages,
        @Nullable List<HeapAnalysis.Retained> loaders,
        @Nullable List<ThreadStack> threads) {

    public static final int MAX_COLLECTIONS = 100_000;

    private static final int MAX_SITES = 100;
    private static final int MAX_DOMINATORS = 20;

    public record Heap(
            long objects,
            long bytes,
            @Nullable Long liveObjects,
            @Nullable Long liveBytes,
            long regionBytes) {}

    /** Live instances; or all of them, where there is no liveness. */
    public record ClassRow(
            String name,
            long instances,
            long bytes,
            @Nullable Long retainedBytes,
            @Nullable Long unreachableInstances,
            @Nullable Long unreachableBytes) {}

    public record RegionRow(int index, String start, String type, long usedBytes, long liveBytes) {}

    public record ObjectRow(
            String id, String className, @Nullable String label, long retainedBytes, List<String> path) {}

    public record PhaseRow(String name, double millis) {}

    public record SiteRow(
            String site,
            String className,
            long allocatedBytes,
            @Nullable Long liveBytes) {}

    public record CollectionRow(
            long id, String kind, @Nullable String cause, double pauseMillis) {
        public static CollectionRow of(JvmCollection collection) {
            return new CollectionRow(
                    collection.id(), Labels.of(collection.kind()), collection.cause(), collection.pauseMillis());
        }
    }

    /** The parts of a run's last marking or full cycle that a summary shows. */
    public record Marking(
            HeapTotals heap, List<ClassLiveness> classes, List<RegionLiveness> regions, List<PhaseTime> phases) {}

    public static RunSummary of(
            String name,
            List<Notice> notices,
            @Nullable JvmDescribed jvm,
            @Nullable Marking marking,
            @Nullable HeapAnalysis analysis,
            @Nullable Verdict verdict,
            List<SiteStats> sites,
            List<CollectionRow> collections) {
        return new RunSummary(
                name,
                notices.stream().anyMatch(notice -> notice.kind() == Notice.Kind.PARTIAL),
                rows(notices, Notice::message),
                jvm,
                marking == null ? null : heap(marking.heap),
                marking == null ? null : classes(marking, analysis),
                marking == null ? null : rows(marking.regions, RunSummary::region),
                marking == null ? null : phases(marking.phases),
                sites(sites),
                rows(collections, Function.identity()),
                verdict,
                analysis == null ? null : analysis.suspects(),
                analysis == null ? null : dominators(analysis),
                analysis == null ? null : analysis.packages(),
                analysis == null ? null : analysis.loaders(),
                analysis == null ? null : rows(analysis.threads(), Function.identity()));
    }

    private static List<ObjectRow> dominators(HeapAnalysis analysis) {
        return analysis.objects().stream()
                .filter(object -> object.dominatorId() == null)
                .limit(MAX_DOMINATORS)
                .map(top -> new ObjectRow(top.id(), top.className(), top.label(), top.retainedBytes(), top.path()))
                .toList();
    }

    private static Heap heap(HeapTotals totals) {
        return new Heap(
                totals.objects(), totals.bytes(), totals.liveObjects(), totals.liveBytes(), totals.regionBytes());
    }

    private static List<ClassRow> classes(Marking marking, @Nullable HeapAnalysis analysis) {
        Map<String, Long> retainedByName = new HashMap<>();
        if (analysis != null) {
            analysis.classes().forEach(row -> retainedByName.put(row.name(), row.retainedBytes()));
        }
        boolean traced = marking.heap.liveBytes() != null;
        return marking.classes.stream()
                .map(row -> traced
                        ? new ClassRow(
                                row.name(),
                                row.liveObjects(),
                                row.liveBytes(),
                                retainedByName.get(row.name()),
                                row.objects() - row.liveObjects(),
                                row.bytes() - row.liveBytes())
                        : new ClassRow(row.name(), row.objects(), row.bytes(), null, null, null))
                .filter(row -> row.instances > 0)
                .sorted(Comparator.comparingLong(ClassRow::bytes).reversed().thenComparing(ClassRow::name))
                .toList();
    }

    private static RegionRow region(RegionLiveness region) {
        return new RegionRow(
                region.index(),
                "0x" + Long.toHexString(region.start()),
                region.type(),
                region.usedBytes(),
                region.liveBytes());
    }

    private static @Nullable List<PhaseRow> phases(List<PhaseTime> phases) {
        return rows(
                phases.stream().filter(phase -> phase.depth() == 0).toList(),
                phase -> new PhaseRow(phase.name(), phase.millis()));
    }

    private static @Nullable List<SiteRow> sites(List<SiteStats> sites) {
        return rows(
                sites.stream()
                        .sorted(Comparator.comparingLong(SiteStats::allocatedBytes)
                                .reversed()
                                .thenComparing(SiteStats::site)
                                .thenComparing(SiteStats::className))
                        .limit(MAX_SITES)
                        .toList(),
                site -> new SiteRow(site.site(), site.className(), site.allocatedBytes(), site.liveBytes()));
    }

    private static <T, R> @Nullable List<R> rows(List<T> items, Function<T, R> row) {
        return items.isEmpty() ? null : items.stream().map(row).toList();
    }
}
