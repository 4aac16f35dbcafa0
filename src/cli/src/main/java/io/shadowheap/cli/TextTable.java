package io.shadowheap.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Columns for a terminal. They align to the right, but for those whose heading starts with {@code <}. */
final class TextTable {
    private final String[] headings;
    private final List<String[]> lines = new ArrayList<>();

    TextTable(String... headings) {
        this.headings = headings;
        lines.add(Arrays.stream(headings)
                .map(heading -> heading.replaceFirst("^<", ""))
                .toArray(String[]::new));
    }

    /** Whole numbers get thousands separators, and null is blank. */
    TextTable row(@Nullable Object... cells) {
        String[] line = new String[headings.length];
        for (int column = 0; column < line.length; column++) {
            Object cell = column < cells.length ? cells[column] : null;
            line[column] = cell instanceof Long || cell instanceof Integer
                    ? Figures.count(((Number) cell).longValue())
                    : cell == null ? "" : Terminal.printable(cell.toString());
        }
        lines.add(line);
        return this;
    }

    boolean isEmpty() {
        return lines.size() == 1;
    }

    /** Prints nothing if there are no rows. */
    void print(PrintWriter out, String indent) {
        if (isEmpty()) {
            return;
        }
        int[] widths = new int[headings.length];
        lines.forEach(line -> Arrays.setAll(widths, column -> Math.max(widths[column], line[column].length())));
        for (String[] line : lines) {
            var text = new StringBuilder(indent);
            for (int column = 0; column < line.length; column++) {
                String padding = " ".repeat(widths[column] - line[column].length());
                text.append(headings[column].startsWith("<") ? line[column] + padding : padding + line[column])
                        .append("  ");
            }
            out.println(text.toString().stripTrailing());
        }
    }
}
