package io.shadowheap.cli;

import io.shadowheap.engine.compare.CollectionProfile.Times;
import io.shadowheap.engine.compare.Comparison;
import io.shadowheap.engine.report.Wording;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A comparison for a person. */
final class ComparisonText {
    private static final String ABSENT = "-";

    private final PrintWriter out;
    private final int top;
    private boolean anyChange;

    ComparisonText(PrintWriter out, int top) {
        this.out = out;
        this.top = top;
    }

    void print(Comparison diff) {
        out.println(Terminal.printable(diff.before() + " → " + diff.after()));
        Long before = diff.liveBytesBefore();
        Long after = diff.liveBytesAfter();
        if (before != null && after != null) {
            out.println("Live: " + size(before) + " → " + size(after) + " (" + signed(after - before) + ")");
        } else if (before != null || after != null) {
            out.println("Only one of the two has a marked heap, so heaps are not compared.");
        }
        section("Holders", new TextTable("Change", "Before", "After", "<Path"), diff.holders(), row -> new Object[] {
            signed(row.changeBytes()), size(row.bytesBefore()), size(row.bytesAfter()), Wording.path(row.path())
        });
        section(
                "Classes",
                new TextTable("Change", "Before", "After", "Instances", "<Class"),
                diff.classes(),
                row -> new Object[] {
                    signed(row.changeBytes()),
                    size(row.bytesBefore()),
                    size(row.bytesAfter()),
                    (row.instancesAfter() > row.instancesBefore() ? "+" : "")
                            + Figures.count(row.instancesAfter() - row.instancesBefore()),
                    row.name()
                });
        times("The JVM's pauses", "<Kind and cause", diff.pauses());
        times("Their phases", "<Kind and phase", diff.phases());
        section(
                "Rates, a second",
                new TextTable("Change", "Before", "After", "<Of"),
                diff.rates(),
                row -> new Object[] {
                    signed(Math.round(row.after() - row.before())),
                    Wording.bytes(row.before()),
                    Wording.bytes(row.after()),
                    row.name()
                });
        section(
                "Settings", new TextTable("<Setting", "<Before", "<After"), diff.settings(), row -> new Object[] {
                    row.name(), Objects.toString(row.before(), ABSENT), Objects.toString(row.after(), ABSENT)
                });
        if (!anyChange) {
            out.println("Nothing that both can tell has changed.");
        }
    }

    private void times(String title, String heading, List<Comparison.TimeChange> changes) {
        section(
                title,
                new TextTable("Change of 99th", "99th", "Median", "Most", "Count", heading),
                changes,
                row -> new Object[] {
                    (row.changeMillis() > 0 ? "+" : "-") + Figures.time(Math.abs(row.changeMillis())),
                    both(row, times -> Figures.time(times.p99Millis())),
                    both(row, times -> Figures.time(times.medianMillis())),
                    both(row, times -> Figures.time(times.maxMillis())),
                    both(row, times -> Figures.count(times.count())),
                    row.name()
                });
    }

    private static String both(Comparison.TimeChange row, Function<Times, String> figure) {
        return (row.before() == null ? ABSENT : figure.apply(row.before())) + " → "
                + (row.after() == null ? ABSENT : figure.apply(row.after()));
    }

    private <T> void section(String title, TextTable table, List<T> changes, Function<T, Object[]> cells) {
        anyChange |= !changes.isEmpty();
        changes.stream().limit(top).map(cells).forEach(table::row);
        if (!table.isEmpty()) {
            out.println();
            out.println(title
                    + (changes.size() > top ? " (the largest " + top + " of " + changes.size() + " changes)" : ""));
            table.print(out, "  ");
        }
    }

    private static String size(@Nullable Long bytes) {
        return bytes == null ? ABSENT : ByteSize.text(bytes);
    }

    private static String signed(long bytes) {
        return (bytes > 0 ? "+" : "") + ByteSize.text(bytes);
    }
}
