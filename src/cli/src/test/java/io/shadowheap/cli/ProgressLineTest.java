package io.shadowheap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
    private final ByteArrayOutputStream terminal = new ByteArrayOutputStream();
    private final AtomicLong nanos = new AtomicLong();
    private final ProgressLine progress = new ProgressLine("Reading", new PrintStream(terminal), nanos::get);

    @Test
    void quickWorkShowsNothing() {
        nanos.set(400_000_000);
        progress.accept(0.9);
        progress.close();

        assertThat(terminal.toString()).isEmpty();
    }

    @Test
    void longWorkShowsTheTimeLeftAndIsErased() {
        nanos.set(10_000_000_000L);
        progress.accept(0.25);
        progress.close();

        assertThat(terminal.toString()).contains("25%, about 30 s left").endsWith("\r\033[K");
    }
}
