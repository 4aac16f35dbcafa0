package io.shadowheap.formats.jsonl;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.shadowheap.events.BadEventException;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The keys and values of one line, in whatever order it had them. Reused for every line: the whole numbers of the
 * frequent events are never boxed. Each value is taken once, and one that nobody takes is a mistake.
 */
final class Line {
    private final long[] numberByKey = new long[Key.COUNT];
    private final @Nullable Object[] otherByKey = new Object[Key.COUNT];
    private final Map<String, Object> rareValues = new LinkedHashMap<>();
    private final LongArrayList targets = new LongArrayList();
    private int untakenKeys;

    /** Reads the object at whose start the parser stands. A null value counts as left out. */
    void read(JsonParser json) throws IOException {
        untakenKeys = 0;
        rareValues.clear();
        for (String name; (name = json.nextFieldName()) != null; ) {
            JsonToken token = json.nextToken();
            Key key = Key.of(name);
            if (token == JsonToken.VALUE_NULL) {
                continue;
            }
            if (key == null ? rareValues.put(name, value(json)) != null : has(key)) {
                throw new BadEventException("\"" + name + "\" is there twice");
            }
            if (key != null) {
                untakenKeys |= key.bit();
                read(json, key, token);
            }
        }
    }

    private void read(JsonParser json, Key key, JsonToken token) throws IOException {
        otherByKey[key.ordinal()] = null;
        if (key == Key.TARGETS) {
            readTargets(json, token);
        } else if (token == JsonToken.VALUE_NUMBER_INT) {
            numberByKey[key.ordinal()] = json.getLongValue();
        } else {
            otherByKey[key.ordinal()] = value(json);
        }
    }

    private void readTargets(JsonParser json, JsonToken first) throws IOException {
        if (first != JsonToken.START_ARRAY) {
            throw Values.mismatch("targets", "a list", value(json));
        }
        targets.clear();
        for (JsonToken token; (token = json.nextToken()) != JsonToken.END_ARRAY; ) {
            targets.add(
                    switch (token) {
                        case VALUE_NUMBER_INT -> json.getLongValue();
                        case VALUE_NULL -> 0;
                        default -> Values.whole("targets", value(json));
                    });
        }
    }

    private static Object value(JsonParser json) throws IOException {
        switch (json.currentToken()) {
            case START_OBJECT -> {
                Map<String, Object> map = new LinkedHashMap<>();
                for (String name; (name = json.nextFieldName()) != null; ) {
                    if (json.nextToken() != JsonToken.VALUE_NULL && map.put(name, value(json)) != null) {
                        throw new BadEventException("\"" + name + "\" is there twice");
                    }
                }
                return map;
            }
            case START_ARRAY -> {
                List<Object> list = new ArrayList<>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    list.add(value(json));
                }
                return list;
            }
            case VALUE_NUMBER_INT -> {
                return json.getLongValue();
            }
            case VALUE_NUMBER_FLOAT -> {
                return json.getDoubleValue();
            }
            case VALUE_TRUE, VALUE_FALSE -> {
                return json.getBooleanValue();
            }
            case VALUE_STRING -> {
                return json.getText();
            }
            default -> throw new BadEventException("a list holds null");
        }
    }

    boolean has(Key key) {
        return (untakenKeys & key.bit()) != 0;
    }

    boolean hasName(Key key) {
        return has(key) && otherByKey[key.ordinal()] instanceof String text && !Values.isDigits(text);
    }

    String text(Key key) {
        return Values.text(key.text(), boxed(key));
    }

    long number(Key key) {
        take(key);
        Object other = otherByKey[key.ordinal()];
        return other == null ? numberByKey[key.ordinal()] : Values.whole(key.text(), other);
    }

    long number(Key key, long otherwise) {
        return has(key) ? number(key) : otherwise;
    }

    int integer(Key key, int otherwise) {
        return Values.narrow(key.text(), number(key, otherwise));
    }

    LongArrayList targets() {
        take(Key.TARGETS);
        return targets;
    }

    /** Takes all that is left, as plain maps, lists and boxes. */
    Map<String, Object> rest() {
        Map<String, Object> rest = new LinkedHashMap<>(rareValues);
        rareValues.clear();
        for (Key key : Key.values()) {
            if (has(key)) {
                rest.put(key.text(), boxed(key));
            }
        }
        return rest;
    }

    void requireAllTaken(String event) {
        if (untakenKeys != 0 || !rareValues.isEmpty()) {
            throw new BadEventException("\"" + event + "\" has no key \""
                    + rest().keySet().iterator().next() + "\"");
        }
    }

    private Object boxed(Key key) {
        take(key);
        Object other = otherByKey[key.ordinal()];
        return other == null ? numberByKey[key.ordinal()] : other;
    }

    private void take(Key key) {
        if (!has(key)) {
            throw Values.missing(key.text(), rareValues.keySet());
        }
        untakenKeys &= ~key.bit();
    }
}
