package io.shadowheap.cli;

import io.shadowheap.engine.report.Wording;
import io.shadowheap.engine.whatif.Answer;
import io.shadowheap.engine.whatif.Totals;
import java.io.PrintWriter;
import java.util.function.Function;

/** A what-if's answer for a person. */
final class WhatIfText {
    private WhatIfText() {}

    static void print(PrintWriter out, Answer answer) {
        out.println("Observed: " + settings(answer.observedSettings()));
        out.println("What if:  " + settings(answer.settings()));
        out.println();
        out.println("Over " + Wording.duration((answer.toMicros() - answer.fromMicros()) / 1e6)
                + " of the run, which allocated " + ByteSize.text(answer.allocatedBytes()));
        var table = new TextTable("<", "Observed", "Predicted", "<Range");
        row(table, answer, "Young collections", totals -> Figures.count(totals.youngCollections()));
        row(table, answer, "Copied", totals -> ByteSize.text(totals.copiedBytes()));
        row(table, answer, "Promoted", totals -> ByteSize.text(totals.promotedBytes()));
        row(table, answer, "Total pause", totals -> Figures.time(totals.pauseMillis()));
        row(table, answer, "Longest pause", totals -> Figures.time(totals.longestPauseMillis()));
        row(table, answer, "Markings", totals -> Figures.count(totals.markings()));
        row(table, answer, "Full collections", totals -> Figures.count(totals.fullCollections()));
        table.print(out, "  ");
        out.println("  Risk of a full collection for want of room: " + answer.fullCollectionRisk());
        out.println();
        out.println("Advice");
        for (Answer.Advice advice : answer.advice()) {
            out.println("  " + advice.message());
            if (!advice.flags().isEmpty()) {
                out.println("    " + String.join(" ", advice.flags()));
            }
            advice.sites().forEach(site -> out.println("    allocated at " + Terminal.printable(site)));
        }
        out.println();
        answer.basis().forEach(out::println);
    }

    private static void row(TextTable table, Answer answer, String title, Function<Totals, String> figure) {
        String low = figure.apply(answer.low());
        String high = figure.apply(answer.high());
        table.row(
                title,
                figure.apply(answer.observed()),
                figure.apply(answer.predicted()),
                low.equals(high) ? low : low + " to " + high);
    }

    private static String settings(Answer.Settings settings) {
        return "heap " + ByteSize.text(settings.heapBytes())
                + (settings.youngBytes() == null
                        ? ", pause goal " + Math.round(settings.pauseGoalMillis()) + " ms"
                        : ", young " + ByteSize.text(settings.youngBytes()))
                + ", tenuring limit " + settings.maxTenuringThreshold()
                + (settings.markingPercent() == null ? "" : ", marking at " + settings.markingPercent() + "%");
    }
}
