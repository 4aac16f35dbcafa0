package io.shadowheap.cli;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;

/** Which of our streams are terminals. A JVM cannot tell for one stream alone, so the launcher says. */
final class Terminal {
    private Terminal() {}

    static boolean isOutput() {
        return Boolean.getBoolean("shadowheap.terminal.out");
    }

    static boolean isError() {
        return Boolean.getBoolean("shadowheap.terminal.err");
    }

    /** Buffered, and in UTF-8 whatever the locale. */
    static PrintWriter standardOutput() {
        return writerTo(FileDescriptor.out);
    }

    /** A person may well stop reading early, as with head. JSON that is cut short is a failure. */
    static void printJson(String json) {
        PrintWriter out = standardOutput();
        out.println(json);
        if (out.checkError()) {
            throw CommandFailure.failed("cannot write to standard output");
        }
    }

    /** Whether a write failed because its reader has had enough, as head does. */
    static boolean isClosedPipe(Exception failure) {
        return CommandFailure.describe(failure).contains("Broken pipe");
    }

    static PrintWriter writerTo(FileDescriptor stream) {
        return new PrintWriter(new BufferedWriter(
                new OutputStreamWriter(new FileOutputStream(stream), StandardCharsets.UTF_8), 1 << 16));
    }

    /** Text from outside, without the control characters that a terminal would obey. */
    static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
