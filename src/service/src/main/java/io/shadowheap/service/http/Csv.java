package io.shadowheap.service.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.shadowheap.service.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;

/** CSV in which text stays text when a spreadsheet opens it. */
public final class Csv {
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|\\s*[=+\\-@\uff1d\uff0b\uff0d\uff20]");

    /** An answer that is no list, but has a form as one. */
    public interface Rows {
        List<?> rows();
    }

    private Csv() {}

    /** Puts an apostrophe before what a spreadsheet would take for a formula. */
    public static String text(String text) {
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }

    /** A column for each field that any row has. Nested objects give {@code outer.inner}, and lists stay JSON. */
    static String of(List<?> rows) throws IOException {
        Set<String> columns = new LinkedHashSet<>();
        List<Map<String, String>> lines = new ArrayList<>();
        for (Object row : rows) {
            Map<String, String> cells = new LinkedHashMap<>();
            flatten("", Json.MAPPER.valueToTree(row), cells);
            columns.addAll(cells.keySet());
            lines.add(cells);
        }
        var out = new StringBuilder();
        // Quoting all keeps a cell whole in the spreadsheets that split at semicolons, too.
        var printer = new CSVPrinter(
                out,
                CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get());
        printer.printRecord(columns.stream().map(Csv::text));
        for (Map<String, String> cells : lines) {
            printer.printRecord(columns.stream().map(cells::get));
        }
        return rows.isEmpty() ? "" : out.toString();
    }

    private static void flatten(String column, JsonNode value, Map<String, String> cells) {
        if (value.isObject()) {
            String prefix = column.isEmpty() ? "" : column + ".";
            value.properties().forEach(field -> flatten(prefix + field.getKey(), field.getValue(), cells));
        } else {
            cells.put(column, value.isTextual() ? text(value.asText()) : value.toString());
        }
    }
}
