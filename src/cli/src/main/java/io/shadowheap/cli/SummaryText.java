package io.shadowheap.cli;

import static io.shadowheap.cli.Figures.percent;

import io.shadowheap.engine.report.RunSummary;
import io.shadowheap.engine.report.RunSummary.ClassRow;
import io.shadowheap.engine.report.RunSummary.RegionRow;
import io.shadowheap.engine.report.RunSummary.SiteRow;
import io.shadowheap.events.JvmDescribed;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A run's summary for a person: the largest of everything, with totals that add up. */
final class SummaryText {
    private static final String INDENT = "  ";

    private final PrintWriter out;
    private final RunSummary summary;
    private final int top;

    /** @param top the most rows of classes, and of sites */
    SummaryText(PrintWriter out, RunSummary summary, int top) {
        this.out = out;
        this.summary = summary;
        this.top = top;
    }

    void printTitle() {
        out.println(Terminal.printable(summary.name()) + (summary.partial() ? " (PARTIAL: see the notes below)" : ""));
        if (summary.jvm() != null) {
            jvm(summary.jvm());
        }
    }

    private void jvm(JvmDescribed jvm) {
        List<String> parts = new ArrayList<>();
        if (jvm.version() != null) {
            parts.add("JDK " + jvm.version());
        }
        if (jvm.collector() != null) {
            parts.add(jvm.collector());
        }
        if (jvm.maxHeapBytes() != null) {
            parts.add("heap up to " + ByteSize.text(jvm.maxHeapBytes()));
        }
        if (!jvm.flags().isEmpty()) {
            parts.add(String.join(" ", jvm.flags()));
        }
        if (!parts.isEmpty()) {
            out.println(Terminal.printable(String.join(", ", parts)));
        }
    }

    void printHeap() {
        RunSummary.Heap heap = summary.heap();
        if (heap == null) {
            return;
        }
        Long liveObjects = heap.liveObjects();
        Long liveBytes = heap.liveBytes();
        out.println();
        if (liveObjects == null || liveBytes == null) {
            out.println("Heap: " + Figures.count(heap.objects(), "object") + ", " + ByteSize.text(heap.bytes())
                    + ", reachable or not");
            untracedClasses(heap);
            return;
        }
        var totals = new TextTable("<Heap", "Objects", "Bytes", "", "");
        total(totals, "reachable", liveObjects, liveBytes, heap);
        total(totals, "unreachable", heap.objects() - liveObjects, heap.bytes() - liveBytes, heap);
        total(totals, "total", heap.objects(), heap.bytes(), heap);
        totals.print(out, "");
        classes(new long[] {liveObjects, liveBytes, heap.objects() - liveObjects, heap.bytes() - liveBytes});
        regions(heap.regionBytes());
    }

    private static void total(TextTable table, String name, long objects, long bytes, RunSummary.Heap heap) {
        table.row(INDENT + name, objects, bytes, ByteSize.text(bytes), percent(bytes, heap.bytes()));
    }

    /** @param rest reachable objects and bytes, then unreachable ones, that no row has shown yet */
    private void classes(long[] rest) {
        long liveBytes = rest[1];
        var table = new TextTable("Reachable", "Bytes", "Share", "Retained", "Unreachable", "Bytes", "<Class");
        for (ClassRow row : largest(summary.classes())) {
            long deadObjects = Objects.requireNonNullElse(row.unreachableInstances(), 0L);
            long deadBytes = Objects.requireNonNullElse(row.unreachableBytes(), 0L);
            table.row(
                    row.instances(),
                    row.bytes(),
                    percent(row.bytes(), liveBytes),
                    row.retainedBytes(),
                    deadObjects,
                    deadBytes,
                    row.name());
            rest[0] -= row.instances();
            rest[1] -= row.bytes();
            rest[2] -= deadObjects;
            rest[3] -= deadBytes;
        }
        if (rest[0] + rest[2] > 0) {
            table.row(rest[0], rest[1], percent(rest[1], liveBytes), null, rest[2], rest[3], "(all others)");
        }
        section("Classes", table);
    }

    private void untracedClasses(RunSummary.Heap heap) {
        var table = new TextTable("Objects", "Bytes", "Share", "<Class");
        long objects = heap.objects();
        long bytes = heap.bytes();
        for (ClassRow row : largest(summary.classes())) {
            table.row(row.instances(), row.bytes(), percent(row.bytes(), heap.bytes()), row.name());
            objects -= row.instances();
            bytes -= row.bytes();
        }
        if (objects > 0) {
            table.row(objects, bytes, percent(bytes, heap.bytes()), "(all others)");
        }
        section("Classes", table);
    }

    private void regions(long regionBytes) {
        List<RegionRow> regions = summary.regions();
        if (regions == null) {
            return;
        }
        var table = new TextTable("<Live", "Regions", "Used", "Garbage");
        // G1 leaves a region out of its mixed collections from 85%.
        int[] bounds = {0, 25, 50, 85, 100};
        for (int i = 1; i < bounds.length; i++) {
            int from = bounds[i - 1];
            int to = bounds[i];
            List<RegionRow> band = regions.stream()
                    .filter(region -> {
                        long share = Math.min(99, 100 * region.liveBytes() / regionBytes);
                        return share >= from && share < to;
                    })
                    .toList();
            long used = band.stream().mapToLong(RegionRow::usedBytes).sum();
            long live = band.stream().mapToLong(RegionRow::liveBytes).sum();
            if (!band.isEmpty()) {
                table.row(from + "-" + to + "%", band.size(), ByteSize.text(used), ByteSize.text(used - live));
            }
        }
        section("Regions: " + Figures.count(regions.size()) + " in use, each of " + ByteSize.text(regionBytes), table);
    }

    void printSites() {

        var table = new TextTable("Allocated", "<Site", "<Class");
        for (SiteRow site : largest(summary.sites())) {
            table.row(ByteSize.text(site.allocatedBytes()), site.site(), site.className());
        }
        section("Allocation sites", table);
    }

    void printNotes() {
        if (summary.notices() != null) {
            out.println();
            out.println("Notes");
            summary.notices().forEach(notice -> out.println(INDENT + Terminal.printable(notice)));
        }
    }

    private <T> List<T> largest(@Nullable List<T> rows) {
        return rows == null ? List.of() : rows.subList(0, Math.min(top, rows.size()));
    }

    void section(String title, TextTable table) {
        if (!table.isEmpty()) {
            out.println();
            out.println(title);
            table.print(out, INDENT);
        }
    }
}
