package io.shadowheap.service.storage;

import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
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

    /** Adds to each number of an array, if it is there, what its index gives. Nulls stay null. */
    public Row plusEach(String column, IntToLongFunction addend) {
        if (cells.get(column) instanceof List<?> array) {
            List<@Nullable Number> sums = new ArrayList<>(array.size());
            for (int index = 0; index < array.size(); index++) {
                if (array.get(index) instanceof Integer narrow) {
                    sums.add(Math.toIntExact(narrow + addend.applyAsLong(index)));
                } else {
                    sums.add(
                            array.get(index) instanceof Long wide
                                    ? Long.valueOf(wide + addend.applyAsLong(index))
                                    : null);
                }
            }
            with(column, sums);
        }
        return this;
    }

    /** Puts the parallel arrays of one list into the order of their indexes. */
    public Row sortList(String list, Comparator<Integer> order) {
        List<String> columns = cells.keySet().stream()
                .filter(column -> column.startsWith(list + "_") && cells.get(column) != null)
                .toList();
        if (!columns.isEmpty()) {
            List<Integer> indexes = IntStream.range(
                            0, get(columns.get(0), List.class).size())
                    .boxed()
                    .sorted(order)
                    .toList();
            for (String column : columns) {
                List<?> array = get(column, List.class);
                with(column, indexes.stream().map(array::get).toList());
            }
        }
        return this;
    }

    /** One element of an array. */
    public <T> T get(String column, int index, Class<T> type) {
        return type.cast(get(column, List.class).get(index));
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
