package io.shadowheap.cli;

import java.util.Locale;

/** Numbers for people to read, the same in every locale. */
final class Figures {
    private Figures() {}

    static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    static String decimal(double value, int places) {
        return String.format(Locale.ROOT, "%,." + places + "f", value);
    }

    static String percent(double part, double whole) {
        return whole == 0 ? "" : decimal(100 * part / whole, 1) + "%";
    }

    static String time(double millis) {
        if (millis < 1000) {
            return decimal(millis, millis < 1 ? 3 : 1) + " ms";
        }
        if (millis < 120_000) {
            return decimal(millis / 1000, 1) + " s";
        }
        return millis < 7_200_000 ? decimal(millis / 60_000, 1) + " min" : decimal(millis / 3_600_000, 1) + " h";
    }
}
