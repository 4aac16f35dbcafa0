package io.shadowheap.jfr;

import jdk.jfr.consumer.RecordedObject;

/** Reads the fields that JFR may leave null. */
final class Fields {
    private Fields() {}

    static String text(RecordedObject object, String field) {
        String text = object.getString(field);
        return text == null ? "" : text;
    }

    static double millis(RecordedObject object, String field) {
        return object.getDuration(field).toNanos() / 1e6;
    }
}
