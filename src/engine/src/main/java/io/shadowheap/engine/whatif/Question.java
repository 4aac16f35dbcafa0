package io.shadowheap.engine.whatif;

import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.report.Wording;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The settings to try. Whatever is null stays as it was, except that a pause goal without a young size frees that size.
 *
 * @param markingPercent the old occupancy at which markings start, in place of G1's adaptive one
 * @param overheadPercent the share of time paused that the advised heap may have
 */
public record Question(
        @Nullable Long youngBytes,
        @Nullable Long heapBytes,
        @Nullable Double pauseGoalMillis,
        @Nullable Integer maxTenuringThreshold,
        @Nullable Integer markingPercent,
        @Nullable Double overheadPercent) {

    public static final Question AS_IT_IS = new Question(null, null, null, null, null, null);

    private static final long MEGABYTE = 1 << 20;
    private static final long MAX_HEAP_BYTES = 1L << 42;

    /** @throws IllegalArgumentException with a message for users */
    public Question {
        require(youngBytes, MEGABYTE, MAX_HEAP_BYTES, "the young size must be from 1m to 4t, with its unit");
        require(heapBytes, 8 * MEGABYTE, MAX_HEAP_BYTES, "the heap size must be from 8m to 4t, with its unit");
        require(pauseGoalMillis, 1, 3_600_000, "the pause goal must be from 1 to 3,600,000 ms");
        require(maxTenuringThreshold, 0, Header.MAX_AGE, "the tenuring limit must be from 0 to 15");
        require(markingPercent, 1, 100, "the marking threshold must be from 1 to 100 percent");
        require(overheadPercent, 0.01, 90, "the overhead must be from 0.01 to 90 percent");
        if (youngBytes != null && heapBytes != null && youngBytes >= heapBytes) {
            throw new IllegalArgumentException("the young size must be smaller than the heap");
        }
    }

    /**
     * From what users type: {@code young} and {@code heap} as sizes, {@code pauseGoal} in milliseconds, {@code tenuring}, and
     * {@code markingThreshold} and {@code overhead} in percent.
     *
     * @throws IllegalArgumentException with a message for users
     */
    public static Question parse(Function<String, @Nullable String> textByName) {
        return new Question(
                parse(textByName.apply("young"), Wording::parseBytes),
                parse(textByName.apply("heap"), Wording::parseBytes),
                parse(
                        textByName.apply("pauseGoal"),
                        text -> Double.valueOf(number(text, "\\d{1,9}", "ms", "a whole number of milliseconds"))),
                parse(
                        textByName.apply("tenuring"),
                        text -> Integer.valueOf(number(text, "\\d{1,9}", "", "an age from 0 to 15"))),
                parse(
                        textByName.apply("markingThreshold"),
                        text -> Integer.valueOf(number(text, "\\d{1,9}", "%", "a whole percentage"))),
                parse(
                        textByName.apply("overhead"),
                        text -> Double.valueOf(
                                number(text, "\\d{1,9}(?:\\.\\d{1,9})?", "%", "a percentage, such as 2.5"))));
    }

    private static <T> @Nullable T parse(@Nullable String text, Function<String, T> parser) {
        return text == null || text.isBlank() ? null : parser.apply(text);
    }

    private static String number(String text, String digits, String unit, String what) {
        Matcher number = Pattern.compile("(" + digits + ") ?(?i:" + unit + ")?").matcher(text.strip());
        if (!number.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not " + what);
        }
        return number.group(1);
    }

    private static void require(@Nullable Number value, double least, double most, String rule) {
        if (value != null && !(value.doubleValue() >= least && value.doubleValue() <= most)) {
            throw new IllegalArgumentException(rule);
        }
    }
}
