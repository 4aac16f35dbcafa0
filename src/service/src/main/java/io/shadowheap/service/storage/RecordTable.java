package io.shadowheap.service.storage;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/**
 * A table with a column for each component of a record, named as {@link Layout} shows, and any columns of its own. A
 * component that is added to the record needs only its column in the migration.
 */
public final class RecordTable<T extends Record> {
    private final String name;
    private final Class<T> type;
    private final Layout.Components layout;

    public RecordTable(String name, Class<T> type) {
        this.name = name;
        this.type = type;
        this.layout = Layout.of(type);
    }

    public String name() {
        return name;
    }

    public Class<T> type() {
        return type;
    }

    public Row rowOf(Record value) {
        List<@Nullable Object> cells = new ArrayList<>();
        layout.split(type.cast(value), cells);
        var row = new Row();
        for (int column = 0; column < cells.size(); column++) {
            row.with(layout.columns().get(column), cells.get(column));
        }
        return row;
    }

    public T recordOf(Row row) {
        List<@Nullable Object> cells = new ArrayList<>();
        layout.columns().forEach(column -> cells.add(row.find(column, Object.class)));
        return type.cast(layout.construct(cells));
    }

    /** Inserts rows, which have the same columns, with one COPY in the current transaction. */
    public void insert(List<Row> rows) {
        if (rows.isEmpty()) {
            return;
        }
        Collection<String> columns = rows.get(0).columns();
        var text = new CopyText();
        rows.forEach(row -> text.line(row, columns));
        String copy = columns.stream().collect(Collectors.joining("\", \"", "copy " + name + " (\"", "\") from stdin"));
        Sql.withConnection(connection -> {
            try {
                return connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn(copy, new ByteArrayInputStream(text.bytes()));
            } catch (IOException e) {
                throw new SQLException(e);
            }
        });
    }

    /** Reads only those of the record's columns that are wanted. A list whose columns are not comes out empty. */
    public List<Row> select(Predicate<String> wanted, String condition, Object... arguments) {
        String columns = layout.columns().stream().filter(wanted).collect(Collectors.joining("\", \"", "\"", "\""));
        return Sql.query("select " + columns + " from " + name + " where " + condition, arguments);
    }

    /** @param condition what follows {@code where} */
    public List<Row> select(String condition, Object... arguments) {
        return Sql.query("select * from " + name + " where " + condition, arguments);
    }
}
