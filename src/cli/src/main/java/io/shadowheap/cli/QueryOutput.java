package io.shadowheap.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.shadowheap.service.http.Csv;
import java.io.IOException;
import java.io.Writer;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** The three ways to print a query's rows. */
final class QueryOutput {
    private QueryOutput() {}

    static void csv(ResultSet rows, Writer out) throws SQLException, IOException {
        var printer = new CSVPrinter(
                out, CSVFormat.RFC4180.builder().setRecordSeparator('\n').get());
        List<String> names = names(rows.getMetaData());
        printer.printRecord(names);
        while (rows.next()) {
            for (int column = 1; column <= names.size(); column++) {
                String text = rows.getString(column);
                printer.print(rows.getObject(column) instanceof String ? Csv.text(text) : text);
            }
            printer.println();
        }
    }

    static void table(ResultSet rows, Writer out) throws SQLException, IOException {
        ResultSetMetaData columns = rows.getMetaData();
        List<List<String>> lines = new ArrayList<>(List.of(names(columns)));
        while (rows.next()) {
            List<String> cells = new ArrayList<>();
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                cells.add(Terminal.printable(Objects.toString(rows.getString(column), "")));
            }
            lines.add(cells);
        }
        List<String> formats = new ArrayList<>();
        for (int column = 0; column < columns.getColumnCount(); column++) {
            int width = 1;
            for (List<String> cells : lines) {
                width = Math.max(width, cells.get(column).length());
            }
            formats.add((columns.isSigned(column + 1) ? "%" : "%-") + width + "s");
        }
        String format = String.join("  ", formats);
        for (List<String> cells : lines) {
            out.write(String.format(format, cells.toArray()).stripTrailing() + "\n");
        }
        out.write(lines.size() == 2 ? "(1 row)\n" : "(" + (lines.size() - 1) + " rows)\n");
    }

    static void json(ResultSet rows, Writer out) throws SQLException, IOException {
        ResultSetMetaData columns = rows.getMetaData();
        JsonGenerator json =
                new JsonFactory().createGenerator(out).enable(JsonGenerator.Feature.WRITE_BIGDECIMAL_AS_PLAIN);
        json.writeStartArray();
        while (rows.next()) {
            json.writeStartObject();
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                json.writeFieldName(columns.getColumnLabel(column));
                Object value = rows.getObject(column);
                if (value != null && columns.getColumnTypeName(column).startsWith("json")) {
                    json.writeRawValue(value.toString());
                } else {
                    write(value instanceof Array array ? array.getArray() : value, json);
                }
            }
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeRaw('\n');
        json.flush();
    }

    private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
        if (value instanceof Object[] elements) {
            json.writeStartArray();
            for (Object element : elements) {
                write(element, json);
            }
            json.writeEndArray();
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            json.writeObject(value);
        } else {
            json.writeString((value instanceof Timestamp time ? time.toInstant() : value).toString());
        }
    }

    private static List<String> names(ResultSetMetaData columns) throws SQLException {
        List<String> names = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            names.add(columns.getColumnLabel(column));
        }
        return names;
    }
}
