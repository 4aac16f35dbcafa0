package io.shadowheap.service.storage;

import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A row's cells by column name. An array is a list here, and a time an {@code Instant}. */
public final class Row {
    private final Map<String, @Nullable Object> cells = new LinkedHashMap<>();

    Row() {}

    static Row read(ResultSet result) throws SQLException {
        var row = new Row();
        ResultSetMetaData columns = result.getMetaData();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            Object cell = result.getObject(column);
            if (cell instanceof Array array) {
                cell = Arrays.asList((Object[]) array.getArray());
            } else if (cell instanceof Timestamp time) {
                cell = time.toInstant();
            }
            row.with(columns.getColumnLabel(column), cell);
        }
        return row;
    }

    public Row with(String column, @Nullable Object cell) {
        cells.put(column, cell);
        return this;
    }

    /** Converts the elements of an array, if it is there. */
    public Row withEach(String column, Function<Object, Object> conversion) {
        return cells.get(column) instanceof List<?> array
                ? with(column, array.stream().map(conversion).toList())
                : this;
    }

    /** Adds a multiple of another array's numbers to those of an array, if it is there. Nulls stay null. */
    public Row plusEach(String column, long factor, String otherColumn) {
        if (cells.get(column) instanceof List<?> array && cells.get(otherColumn) instanceof List<?> other) {
            List<@Nullable Long> sums = new ArrayList<>(array.size());
            for (int index = 0; index < array.size(); index++) {
                sums.add(
                        array.get(index) instanceof Long number
                                ? Long.valueOf(number + factor * (Long) other.get(index))
                                : null);
            }
            with(column, sums);
        }
        return this;
    }

    public <T> T get(String column, Class<T> type) {
        return Objects.requireNonNull(find(column, type), column);
    }

    public <T> @Nullable T find(String column, Class<T> type) {
        return type.cast(cells.get(column));
    }

    Collection<String> columns() {
        return cells.keySet();
    }
}
