package io.shadowheap.engine.report;

import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.Labels;
import io.shadowheap.events.Notice;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A run at a glance, in the one shape that the command and the service both give. Null parts are left out.
 *
 * @param partial whether the input was incomplete
 * @param phases the top-level phases of our last marking
 * @param collections the observed JVM's own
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
        @Nullable List<CollectionRow> collections) {

    private static final int MAX_SITES = 100;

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
            @Nullable Long unreachableInstances,
            @Nullable Long unreachableBytes) {}

    public record RegionRow(int index, String start, String type, long usedBytes, long liveBytes) {}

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
            List<SiteStats> sites,
            List<CollectionRow> collections) {
        return new RunSummary(
                name,
                notices.stream().anyMatch(notice -> notice.kind() == Notice.Kind.PARTIAL),
                rows(notices, Notice::message),
                jvm,
                marking == null ? null : heap(marking.heap),
                marking == null ? null : classes(marking),
                marking == null ? null : rows(marking.regions, RunSummary::region),
                marking == null ? null : phases(marking.phases),
                sites(sites),
                rows(collections, Function.identity()));
    }

    private static Heap heap(HeapTotals totals) {
        return new Heap(
                totals.objects(), totals.bytes(), totals.liveObjects(), totals.liveBytes(), totals.regionBytes());
    }

    private static List<ClassRow> classes(Marking marking) {
        boolean traced = marking.heap.liveBytes() != null;
        return marking.classes.stream()
                .map(row -> traced
                        ? new ClassRow(
                                row.name(),
                                row.liveObjects(),
                                row.liveBytes(),
                                row.objects() - row.liveObjects(),
                                row.bytes() - row.liveBytes())
                        : new ClassRow(row.name(), row.objects(), row.bytes(), null, null))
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
