package io.shadowheap.cli;

import java.io.PrintStream;
import java.util.function.DoubleConsumer;
import java.util.function.LongSupplier;

/** Shows how far long work has come, and how long it has to go: on a terminal only, and after half a second. */
final class ProgressLine implements DoubleConsumer, AutoCloseable {
    private static final long QUIET_NANOS = 500_000_000;
    private static final long REDRAW_NANOS = 100_000_000;
    private static final int BAR_CELLS = 24;
    private static final String ERASE_LINE = "\r\033[K";

    private final String what;
    private final PrintStream terminal;
    private final LongSupplier nanoTime;
    private final long startNanos;
    private long nextDrawNanos;
    private boolean drawn;

    /** @param what such as "Reading heap.hprof" */
    ProgressLine(String what) {
        this(what, Terminal.isError() ? System.err : new PrintStream(PrintStream.nullOutputStream()), System::nanoTime);
    }

    ProgressLine(String what, PrintStream terminal, LongSupplier nanoTime) {
        this.what = Terminal.printable(what);
        this.terminal = terminal;
        this.nanoTime = nanoTime;
        startNanos = nanoTime.getAsLong();
        nextDrawNanos = QUIET_NANOS;
    }

    /** @param share from 0 to 1 */
    @Override
    public void accept(double share) {
        long elapsedNanos = nanoTime.getAsLong() - startNanos;
        if (elapsedNanos < nextDrawNanos || !(share > 0)) {
            return;
        }
        nextDrawNanos = elapsedNanos + REDRAW_NANOS;
        double done = Math.min(1, share);
        int cells = (int) (done * BAR_CELLS);
        long secondsLeft = (long) Math.ceil(elapsedNanos / 1e9 * (1 - done) / done);
        terminal.print(
                ERASE_LINE + what + " [" + "#".repeat(cells) + " ".repeat(BAR_CELLS - cells) + "] " + (int) (100 * done)
                        + "%, about " + (secondsLeft < 120 ? secondsLeft + " s" : secondsLeft / 60 + " min") + " left");
        terminal.flush();
        drawn = true;
    }

    /** Erases the line. A later {@link #accept} draws it again. */
    @Override
    public void close() {
        if (drawn) {
            drawn = false;
            terminal.print(ERASE_LINE);
            terminal.flush();
        }
    }
}
