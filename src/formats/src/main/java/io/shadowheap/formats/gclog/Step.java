package io.shadowheap.formats.gclog;

import io.shadowheap.events.JvmCollection.Occupancy;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A message of the form {@code NAME [BEFORE->AFTER(COMMITTED)] [TIME]}, which tells of a pause, a phase or a cycle.
 *
 * @param millis NaN if the message has no time, as at a step's start
 */
record Step(
        String name,
        double millis,
        @Nullable Occupancy before,
        @Nullable Occupancy after) {
    private static final Pattern CHANGE =
            Pattern.compile("(\\d{1,9}[BKMG])(?:\\(\\d+%\\))?->(\\d{1,9}[BKMG])(?:\\((\\d{1,9}[BKMG])\\)|\\(\\d+%\\))");

    static Step of(String message) {
        int end = message.length();
        double millis = Double.NaN;
        if (message.endsWith("s")) {
            boolean inMillis = message.endsWith("ms");
            int unit = end - (inMillis ? 2 : 1);
            int from = unit;
            while (from > 0 && Numbers.isPart(message.charAt(from - 1))) {
                from--;
            }
            if (from > 0 && message.charAt(from - 1) == ' ') {
                millis = Numbers.decimal(message, from, unit) * (inMillis ? 1 : 1000);
                end = Double.isNaN(millis) ? end : from;
            }
        }
        String rest = message.substring(0, end).strip();
        int lastWord = rest.lastIndexOf(' ') + 1;
        if (rest.indexOf('>', lastWord) > 0) {
            Matcher change = CHANGE.matcher(rest).region(lastWord, rest.length());
            if (change.matches()) {
                Long committed = change.group(3) == null ? null : Numbers.bytes(change.group(3));
                return new Step(
                        rest.substring(0, lastWord).strip(),
                        millis,
                        new Occupancy(Numbers.bytes(change.group(1)), null, null, null, null, null),
                        new Occupancy(Numbers.bytes(change.group(2)), committed, null, null, null, null));
            }
        }
        return new Step(rest, millis, null, null);
    }

    boolean isTimed() {
        return !Double.isNaN(millis);
    }
}
