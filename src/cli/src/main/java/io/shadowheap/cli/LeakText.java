package io.shadowheap.cli;

import io.shadowheap.engine.report.Growth;
import io.shadowheap.engine.report.HeapAnalysis;
import io.shadowheap.engine.report.RunSummary;
import io.shadowheap.engine.report.Suspect;
import io.shadowheap.engine.report.ThreadStack;
import io.shadowheap.engine.report.Wording;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who holds the heap, for a person. */
final class LeakText {
    private static final int MAX_SUSPECTS = 5;
    private static final int MAX_THREADS = 5;
    private static final int MAX_ROWS = 8;
    private static final int INNERMOST_FRAMES = 8;

    private LeakText() {}

    static void printSuspects(PrintWriter out, RunSummary summary) {
        if (summary.verdict() != null) {
            out.println();
            out.println(Terminal.printable(summary.verdict().sentence()));
        }
        printSuspects(out, first(summary.suspects(), MAX_SUSPECTS).toList());
    }

    static void printSuspects(PrintWriter out, List<Suspect> suspects) {
        int number = 0;
        for (Suspect suspect : suspects) {
            Growth growth = suspect.growth();
            out.println();
            out.println((growth == null ? "Accumulation point " : "Suspect ") + ++number + ": "
                    + Terminal.printable(suspect.describePath()));
            line(
                    out,
                    "holder",
                    Stream.concat(Stream.of(suspect.holder()), suspect.alsoHeldBy().stream())
                            .collect(Collectors.joining(", and also ")));
            line(out, "piles up", Figures.count(suspect.instances()) + " × " + suspect.className());
            line(
                    out,
                    "retains",
                    ByteSize.text(suspect.retainedBytes())
                            + (suspect.heldBytes() > suspect.retainedBytes() * 1.05
                                    ? "; " + ByteSize.text(suspect.heldBytes()) + " with what others hold too"
                                    : ""));
            line(
                    out,
                    "mostly",
                    suspect.contents().stream()
                            .limit(3)
                            .map(share ->
                                    Wording.withoutPackages(share.className()) + " " + ByteSize.text(share.bytes()))
                            .collect(Collectors.joining(", ")));
            if (growth != null) {
                line(
                        out,
                        "grows",
                        Wording.bytes(growth.perMinute()) + " a minute over the last "
                                + Wording.duration(growth.windowSeconds()) + "; began "
                                + Wording.duration(growth.sinceMicros() / 1e6) + " into the run");
                if (growth.secondsLeft() != null) {
                    line(out, "heap full in", "about " + Wording.duration(growth.secondsLeft()));
                }
            }
            for (int i = 0; i < suspect.sites().size(); i++) {
                line(out, i == 0 ? "allocated at" : "", suspect.sites().get(i));
            }
        }
    }

    private static void line(PrintWriter out, String label, String text) {
        out.println("  " + label + " ".repeat(14 - label.length()) + Terminal.printable(text));
    }

    static void printDominators(SummaryText text, RunSummary summary, int top) {
        int rows = Math.min(top, MAX_ROWS);
        var objects = new TextTable("Retained", "<Object", "<Class", "<Path");
        first(summary.dominators(), rows)
                .forEach(object -> objects.row(
                        ByteSize.text(object.retainedBytes()),
                        object.id(),
                        object.className(),
                        object.label() != null ? object.label() : Wording.path(object.path())));
        text.section("Largest objects that no other keeps alive", objects);
        text.section("Packages", groups(summary.packages(), "<Package", rows));
        text.section("Class loaders", groups(summary.loaders(), "<Loader", rows));
    }

    private static TextTable groups(@Nullable List<HeapAnalysis.Retained> groups, String heading, int rows) {
        var table = new TextTable("Retained", "Objects", heading);
        first(groups, rows)
                .forEach(group -> table.row(
                        ByteSize.text(group.retainedBytes()),
                        group.instances(),
                        group.name() + (group.objectId() == null ? "" : " " + group.objectId())));
        return table;
    }

    /** Of each thread, the frames that retain a noticeable part; of the one that ran out of memory, also its top. */
    static void printThreads(SummaryText text, RunSummary summary) {
        var table = new TextTable("Retained", "<Thread and frames");
        first(summary.threads(), MAX_THREADS).forEach(thread -> {
            table.row(
                    ByteSize.text(thread.retainedBytes()),
                    "\"" + thread.name() + "\"" + (thread.outOfMemory() ? " RAN OUT OF MEMORY" : ""));
            for (int depth = 0; depth < thread.frames().size(); depth++) {
                ThreadStack.Frame frame = thread.frames().get(depth);
                boolean large = frame.retainedBytes() >= Math.max(1024, thread.retainedBytes() / 20);
                if (large || (thread.outOfMemory() && depth < INNERMOST_FRAMES)) {
                    table.row(large ? ByteSize.text(frame.retainedBytes()) : null, "  at " + frame.method());
                }
            }
        });
        text.section("Threads", table);
    }

    private static <T> Stream<T> first(@Nullable List<T> rows, int limit) {
        return Objects.requireNonNullElse(rows, List.<T>of()).stream().limit(limit);
    }
}
