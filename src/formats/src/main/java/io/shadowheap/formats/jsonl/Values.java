package io.shadowheap.formats.jsonl;

import io.shadowheap.events.BadEventException;
import io.shadowheap.events.Labels;
import io.shadowheap.events.StackFrame;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns a JSON value into what its key needs, or says what is wrong with it. */
final class Values {
    private static final double LARGEST_EXACT = 0x1p53;
    private static final Pattern DIGITS = Pattern.compile("\\d{1,18}");
    private static final Pattern HEX = Pattern.compile("0x\\p{XDigit}{1,16}");
    private static final Pattern FRAME = Pattern.compile("(.+)\\.([^.:]+)(?::(\\d{1,9}))?");

    private Values() {}

    /** Also takes {@code 24.0} and {@code "24"}, as data frames and JavaScript write them, and {@code "0x7f00"}. */
    static long whole(String key, Object value) {
        if (value instanceof Long number) {
            return number;
        }
        if (value instanceof Double number && number == Math.rint(number) && Math.abs(number) < LARGEST_EXACT) {
            return number.longValue();
        }
        if (value instanceof String text && HEX.matcher(text).matches()) {
            return Long.parseUnsignedLong(text.substring(2), 16);
        }
        if (value instanceof String text && isDigits(text)) {
            return Long.parseLong(text);
        }
        throw mismatch(key, "a whole number", value);
    }

    static boolean isDigits(String text) {
        return !text.isEmpty() && text.charAt(0) <= '9' && DIGITS.matcher(text).matches();
    }

    static int narrow(String key, long number) {
        if (number != (int) number) {
            throw mismatch(key, "below 2^31", number);
        }
        return (int) number;
    }

    static String text(String key, Object value) {
        if (value instanceof String text) {
            return text;
        }
        throw mismatch(key, "a string", value);
    }

    static <T> T constant(String key, T[] constants, String label) {
        for (T constant : constants) {
            String name = ((Enum<?>) constant).name();
            if (name.equalsIgnoreCase(label.replace('-', '_'))) {
                return constant;
            }
        }
        String labels = Arrays.stream(constants)
                .map(constant -> Labels.of((Enum<?>) constant))
                .collect(Collectors.joining(", "));
        throw mismatch(key, "one of " + labels, label);
    }

    static StackFrame frame(String key, String label) {
        Matcher parts = FRAME.matcher(label);
        if (!parts.matches()) {
            throw mismatch(key, "like \"com.acme.Login.open:42\"", label);
        }
        return new StackFrame(
                parts.group(1), parts.group(2), parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)));
    }

    static BadEventException mismatch(String key, String wanted, Object value) {
        String shown = value instanceof Map ? "an object" : value instanceof List ? "a list" : value.toString();
        return new BadEventException(
                "\"" + key + "\" must be " + wanted + ", not " + (value instanceof String ? quoted(shown) : shown));
    }

    static BadEventException missing(String key, Collection<String> strangers) {
        return new BadEventException("\"" + key + "\" is missing"
                + (strangers.isEmpty()
                        ? ""
                        : ", on a line with " + quoted(strangers.iterator().next())));
    }

    static String quoted(String text) {
        return "\"" + (text.length() > 60 ? text.substring(0, 60) + "..." : text) + "\"";
    }
}
