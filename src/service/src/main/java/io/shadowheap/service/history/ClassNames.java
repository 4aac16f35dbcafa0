package io.shadowheap.service.history;

import io.shadowheap.service.storage.RecordTable;
import io.shadowheap.service.storage.Row;
import io.shadowheap.service.storage.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** One run's class names by number. Each marking lists thousands of classes, and their names would be most of it. */
final class ClassNames {
    public record Entry(UUID runId, int number, String name) {}

    private static final RecordTable<Entry> TABLE = new RecordTable<>("packed.class_names", Entry.class);

    private final UUID runId;
    private final List<String> nameByNumber = new ArrayList<>();
    private final Map<String, Integer> numberByName = new HashMap<>();
    private int stored;

    ClassNames(UUID runId) {
        this.runId = runId;
        for (Row row : TABLE.select("run_id = ? order by number", runId)) {
            add(row.get("name", String.class));
        }
        stored = nameByNumber.size();
    }

    String name(int number) {
        return nameByNumber.get(number);
    }

    int number(String name) {
        String storable = Sql.storable(name);
        Integer known = numberByName.get(storable);
        return known == null ? add(storable) : known;
    }

    /** Stores the names that were given numbers. If the transaction then fails, this object is of no further use. */
    void store() {
        List<Row> rows = new ArrayList<>();
        for (; stored < nameByNumber.size(); stored++) {
            rows.add(TABLE.rowOf(new Entry(runId, stored, name(stored))));
        }
        TABLE.insert(rows);
    }

    private int add(String name) {
        numberByName.put(name, nameByNumber.size());
        nameByNumber.add(name);
        return nameByNumber.size() - 1;
    }
}
