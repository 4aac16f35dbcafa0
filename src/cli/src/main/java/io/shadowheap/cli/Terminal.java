package io.shadowheap.cli;

/** Which of our streams are terminals. A JVM cannot tell for one stream alone, so the launcher says. */
final class Terminal {
    private Terminal() {}

    static boolean isOutput() {
        return Boolean.getBoolean("shadowheap.terminal.out");
    }

    static boolean isError() {
        return Boolean.getBoolean("shadowheap.terminal.err");
    }

    /** Text from outside, without the control characters that a terminal would obey. */
    static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
