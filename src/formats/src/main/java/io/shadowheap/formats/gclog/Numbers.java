package io.shadowheap.formats.gclog;

/** Numbers as the JVM logs them: never grouped, and with a decimal comma in many locales. */
final class Numbers {
    private static final int MAX_DIGITS = 18;

    private Numbers() {}

    static boolean isPart(char c) {
        return (c >= '0' && c <= '9') || c == '.' || c == ',';
    }

    /** NaN if {@code text[from..to)} is anything else. */
    static double decimal(String text, int from, int to) {
        if (to <= from || to - from > MAX_DIGITS + 1) {
            return Double.NaN;
        }
        double digits = 0;
        double scale = 0;
        for (int i = from; i < to; i++) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '9') {
                digits = digits * 10 + (c - '0');
                scale *= 10;
            } else if (isPart(c) && scale == 0 && i > from) {
                scale = 1;
            } else {
                return Double.NaN;
            }
        }
        return scale == 0 ? digits : digits / scale;
    }

    /** @param size digits and a unit, as in {@code 512K} */
    static long bytes(String size) {
        int unit = size.length() - 1;
        return Long.parseLong(size, 0, unit, 10) << (10 * "BKMGT".indexOf(size.charAt(unit)));
    }
}
