package io.shadowheap.service.storage;

import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows in the text format of COPY. */
final class CopyText {
    private final StringBuilder text = new StringBuilder();

    void line(Row row, Collection<String> columns) {
        for (String column : columns) {
            cell(row.find(column, Object.class));
            text.append('\t');
        }
        text.setCharAt(text.length() - 1, '\n');
    }

    byte[] bytes() {
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    private void cell(@Nullable Object cell) {
        if (cell instanceof List<?> elements) {
            text.append('{');
            for (int index = 0; index < elements.size(); index++) {
                text.append(index == 0 ? "" : ",");
                element(elements.get(index));
            }
            text.append('}');
        } else if (cell instanceof String string) {
            escaped(string);
        } else {
            text.append(cell == null ? "\\N" : cell);
        }
    }

    private void element(@Nullable Object element) {
        if (element instanceof String string) {
            text.append('"');
            escaped(string.replace("\\", "\\\\").replace("\"", "\\\""));
            text.append('"');
        } else {
            text.append(element == null ? "NULL" : element);
        }
    }

    private void escaped(String string) {
        text.append(Sql.storable(string)
                .replace("\\", "\\\\")
                .replace("\t", "\\t")
                .replace("\n", "\\n")
                .replace("\r", "\\r"));
    }
}
