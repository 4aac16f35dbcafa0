package io.shadowheap.formats.gclog;

import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** The time of a log's lines, from whichever decorators they have. */
final class LogClock {
    private static final long NONE = Long.MIN_VALUE;
    // No JVM is up for thirty years, so more than this is a time since the epoch.
    private static final double LONGEST_UPTIME_MILLIS = 1e12;
    private static final double LONGEST_START_MICROS = 10e6;

    private long originMicros = NONE;
    private long micros;
    private boolean timed;
    private @Nullable Long startEpochMillis;

    /** Reads the decorators that end at {@code end}, and returns whether they tell a time. */
    boolean read(String line, int end) {
        long uptime = NONE;
        long nanoTime = NONE;
        long wall = NONE;
        // Backwards, because an application's unfinished line may come first.
        for (int close = line.lastIndexOf(']', end); close > 0 && line.charAt(close) == ']'; ) {
            int open = line.lastIndexOf('[', close);
            if (open < 0) {
                break;
            }
            if (Character.isDigit(line.charAt(open + 1))) {
                String text = line.substring(open + 1, close).strip();
                if (text.endsWith("ns")) {
                    nanoTime = first(nanoTime, scaled(text, 2, 1e-3));
                } else if (text.endsWith("ms")
                        && Numbers.decimal(text, 0, text.length() - 2) >= LONGEST_UPTIME_MILLIS) {
                    wall = scaled(text, 2, 1e3);
                } else if (text.endsWith("s")) {
                    uptime = first(uptime, text.endsWith("ms") ? scaled(text, 2, 1e3) : scaled(text, 1, 1e6));
                } else if (uptime == NONE || !timed) {
                    wall = first(wall, date(text));
                }
            }
            close = open - 1;
        }
        return advance(uptime, wall, nanoTime);
    }

    private boolean advance(long uptime, long wall, long nanoTime) {
        long time = first(uptime, first(wall, nanoTime));
        if (time == NONE) {
            return false;
        }
        if (!timed) {
            originMicros = uptime != NONE || time < LONGEST_START_MICROS ? 0 : time;
            startEpochMillis = wall == NONE ? null : (wall - (time - originMicros)) / 1000;
        }
        timed = true;
        micros = Math.max(0, time - originMicros);
        return true;
    }

    /** Stands in for time in a log that tells none. */
    void pass(double millis) {
        if (!timed) {
            micros += Math.round(millis * 1000);
        }
    }

    long micros() {
        return micros;
    }

    boolean isTimed() {
        return timed;
    }

    @Nullable
    Long startEpochMillis() {
        return startEpochMillis;
    }

    private static long first(long preferred, long otherwise) {
        return preferred == NONE ? otherwise : preferred;
    }

    private static long scaled(String text, int unitLength, double microsPerUnit) {
        double number = Numbers.decimal(text, 0, text.length() - unitLength);
        return Double.isNaN(number) ? NONE : Math.round(number * microsPerUnit);
    }

    private static long date(String text) {
        if (text.indexOf('T') != "2024-01-31".length()) {
            return NONE;
        }
        try {
            return OffsetDateTime.parse(text.replace(',', '.'), Dates.FORMAT)
                            .toInstant()
                            .toEpochMilli()
                    * 1000;
        } catch (DateTimeParseException e) {
            return NONE;
        }
    }

    private static final class Dates {
        static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS[XXX][XX]");
    }
}
