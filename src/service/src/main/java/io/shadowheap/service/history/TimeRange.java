package io.shadowheap.service.history;

import io.shadowheap.service.http.Problem;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.concurrent.TimeUnit;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** A stretch of a run, with both ends in it. Each is seconds into the run, seconds before its end, or a wall time. */
public class TimeRange {
    private static final long LATEST_MICROS = 1L << 60;

    @RestQuery
    @Nullable
    String from;

    @RestQuery
    @Nullable
    String to;

    record Micros(long from, long to) {}

    boolean isGiven() {
        return from != null || to != null;
    }

    /** An end that is not given is the one of the arguments, unless that would lie beyond the other end. */
    Micros in(Run run, long earliest, long latest) {
        long start = from == null ? earliest : micros("from", from, run);
        long end = to == null ? Math.max(start, latest) : micros("to", to, run);
        if (from != null && start > end) {
            throw Problem.badRequest("from (" + from + ") lies after to (" + to + ")");
        }
        return new Micros(Math.min(start, end), end);
    }

    Micros in(Run run) {
        return in(run, 0, LATEST_MICROS);
    }

    private static long micros(String parameter, String text, Run run) {
        long micros;
        if (text.matches("-?\\d{1,12}(\\.\\d{1,20})?")) {
            micros = new BigDecimal(text).movePointRight(6).longValue() + (text.startsWith("-") ? run.lastMicros : 0);
        } else {
            OffsetDateTime time = wallTime(parameter, text);
            if (run.startedAt == null) {
                throw Problem.badRequest("this run's source gives no wall time, so " + parameter + " must be seconds");
            }
            micros = TimeUnit.MICROSECONDS.convert(Duration.between(run.startedAt, time.toInstant()));
        }
        return Math.max(0, Math.min(LATEST_MICROS, micros));
    }

    private static OffsetDateTime wallTime(String parameter, String text) {
        try {
            // The plus of an offset, if it was not escaped, arrives as a space.
            return OffsetDateTime.parse(
                    text.strip().replaceFirst("(?<=^.{10}) ", "T").replace(' ', '+'));
        } catch (DateTimeParseException e) {
            throw Problem.badRequest(parameter + " must be seconds into the run (90), seconds before its end (-300)"
                    + " or a time with its offset (2027-01-31T12:00:00Z), not \"" + text + "\"");
        }
    }
}
