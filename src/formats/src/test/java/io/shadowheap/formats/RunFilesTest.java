package io.shadowheap.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowheap.events.RunStarted;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunFilesTest {
    private static final String LOG = "[0.5s][info][gc] GC(0) Pause Young (Allocation Failure) 20M->2M(77M) 3.908ms\n";

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                       | the file is empty
            <!DOCTYPE html><html><body>403 Forbidden</body></html>   | an HTML or XML page
            {"error": "not found"}                                   | no line is from a GC log
            [{"event": "clock", "micros": 1}]                        | a JSON array
            0.2: [GC (Allocation Failure) 512K->400K(5632K), 0.001 secs] | JDK 8 or older
            BZh91AY                                                  | packed with bzip2
            JAVA PROFILE 1.0.2                                       | cut short in its header
            """)
    void strangersAreRefusedWithTheirCause(String content, String cause) throws IOException {
        Path file = Files.writeString(directory.resolve("heap.hprof"), content, ISO_8859_1);
        assertThatThrownBy(() -> Heard.from(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("heap.hprof: ")
                .hasMessageContaining(cause);
    }

    @Test
    void noiseAndMissingFilesAreRefused() throws IOException {
        byte[] noise = new byte[10_000];
        new Random(1).nextBytes(noise);
        Path file = Files.write(directory.resolve("noise"), noise);

        assertThatThrownBy(() -> Heard.from(file)).hasMessageContaining("the content is not a heap dump");
        assertThatThrownBy(() -> Heard.from(directory.resolve("absent")))
                .hasMessageEndingWith("absent: there is no such file");
        assertThatThrownBy(() -> Heard.from(directory)).hasMessageContaining("this is a directory");
    }

    @Test
    void contentDecidesTheFormatEvenWhenGzipped() throws IOException {
        Path file = directory.resolve("heap.hprof");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(LOG.getBytes(ISO_8859_1));
        }
        try (RunFiles files = RunFiles.open(List.of(file))) {
            assertThat(files.source()).isEqualTo(RunStarted.Source.GC_LOG);
        }
        assertThat(Heard.from(file).collections()).hasSize(1);
    }

    @Test
    void filesOfOneRunHaveOneFormat() throws IOException {
        Path log = Files.writeString(directory.resolve("gc.log"), LOG);
        Path events = Files.writeString(directory.resolve("events"), "{\"event\":\"run-ended\"}");
        assertThatThrownBy(() -> Heard.from(log, events))
                .hasMessageContaining("this is JSON Lines, but gc.log is a GC log");
    }

    @Test
    void optionsNameTheRunAndHearProgress() throws IOException {
        Path log = Files.writeString(directory.resolve("gc.log"), LOG);
        var heard = new Heard();
        List<Double> shares = new ArrayList<>();
        RunFiles.read(
                List.of(log),
                ReadOptions.DEFAULTS
                        .withName("shop")
                        .withLabels(Map.of("pod", "a"))
                        .withProgress(shares::add),
                heard);

        assertThat(heard.events.get(0))
                .isEqualTo(new RunStarted("shop", RunStarted.Source.GC_LOG, Map.of("pod", "a"), null));
        assertThat(shares).isSorted().endsWith(1.0);
        assertThatThrownBy(() -> ReadOptions.DEFAULTS.withRegionBytes(3L << 20)).hasMessageContaining("a power of two");
    }
}
