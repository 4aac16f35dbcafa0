package io.shadowheap.engine.report;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Figures and paths as people read them. */
public final class Wording {
    private static final Pattern PACKAGE = Pattern.compile("(?<![\\w$.\"-])(?:[a-z_][a-z0-9_]*+\\.){1,20}(?=[A-Z$])");
    private static final List<String> UNITS = List.of("KB", "MB", "GB", "TB");

    private static final Pattern SIZE =
            Pattern.compile("(\\d{1,15}(?:\\.\\d+)?) ?(?:([KMGT])(?:I?B)?|B)?", Pattern.CASE_INSENSITIVE);

    private Wording() {}

    /** As in {@code Sessions.byId → HashMap values → Session.cart}. */
    public static String path(List<String> steps) {
        return steps.stream().map(Wording::withoutPackages).collect(Collectors.joining(" → "));
    }

    public static String withoutPackages(String step) {
        return PACKAGE.matcher(step).replaceAll("");
    }

    /** As in the JVM's flags and logs, a kilobyte is 1,024 bytes. */
    public static String bytes(double bytes) {
        int unit = -1;
        for (; Math.abs(bytes) >= 1024 && unit < UNITS.size() - 1; unit++) {
            bytes /= 1024;
        }
        return unit < 0 ? Math.round(bytes) + " B" : String.format(Locale.ROOT, "%.1f %s", bytes, UNITS.get(unit));
    }

    /** @throws IllegalArgumentException with a message for users */
    public static long parseBytes(String text) {
        Matcher size = SIZE.matcher(text.strip());
        if (!size.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a size, such as 512k, 4m or 2g");
        }
        int power = size.group(2) == null ? 0 : 1 + UNITS.indexOf(size.group(2).toUpperCase(Locale.ROOT) + "B");
        return Math.round(Math.scalb(Double.parseDouble(size.group(1)), 10 * power));
    }

    public static String duration(double seconds) {
        if (seconds < 120) {
            return Math.round(seconds) + " s";
        } else if (seconds < 2 * 3600) {
            return Math.round(seconds / 60) + " min";
        }
        return seconds < 72 * 3600 ? Math.round(seconds / 3600) + " h" : Math.round(seconds / 86_400) + " days";
    }
}
