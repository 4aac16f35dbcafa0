package io.shadowheap.formats.jsonl;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The keys of the frequent events. */
enum Key {
    EVENT("event"),
    MICROS("micros"),
    ID("id"),
    CLASS("class"),
    SITE("site"),
    BYTES("bytes"),
    SLOTS("slots"),
    ADDRESS("address"),
    HOLDER("holder"),
    SLOT("slot"),
    TARGET("target"),
    TARGETS("targets"),
    KIND("kind"),
    THREAD("thread"),
    FRAME("frame"),
    MILLIS("millis"),
    OBJECT("object");

    static final int COUNT = values().length;
    private static final Map<String, Key> BY_TEXT =
            Arrays.stream(values()).collect(Collectors.toMap(Key::text, key -> key));

    private final String text;

    Key(String text) {
        this.text = text;
    }

    static @Nullable Key of(String text) {
        return BY_TEXT.get(text);
    }

    String text() {
        return text;
    }

    int bit() {
        return 1 << ordinal();
    }
}
