package io.shadowheap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import io.shadowheap.service.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Predictions from a real JVM's files, beside what that JVM then does. */
class WhatIfIT {
    @TempDir
    Path scratch;

    /** Keeps one array in a hundred for about four edens of 32 MB. With an argument, it also makes humongous ones. */
    public static final class Work {
        static volatile Object used;

        public static void main(String[] args) {
            var recent = new Object[5000];
            for (int i = 0; i < 8_000_000; i++) {
                used = new byte[args.length > 0 && i % 20_000 == 1 ? 3 << 20 : 240];
                if (i % 100 == 0) {
                    recent[i / 100 % recent.length] = used;
                }
            }
        }
    }

    @Test
    void aLogAndARecordingPredictOtherYoungSizes() throws Exception {
        Path log = scratch.resolve("gc.log");
        Path recording = scratch.resolve("run.jfr");
        work(List.of("-Xmn32m", "-Xlog:gc*,gc+age=trace:file=" + log));
        work(List.of("-Xmn32m", "-XX:StartFlightRecording:filename=" + recording));
        for (String young : List.of("24m", "96m")) {
            Path truth = scratch.resolve(young + ".log");
            work(List.of("-Xmn" + young, "-Xlog:gc,gc+phases=debug:file=" + truth));
            List<Long> copied = Pattern.compile("Copied Bytes.*Sum: *(\\d+)")
                    .matcher(Files.readString(truth))
                    .results()
                    .map(match -> Long.valueOf(match.group(1)))
                    .toList();
            JsonNode fromLog = whatIf(log, "--young", young);
            assertThat(fromLog.path("youngCollections").asInt()).isCloseTo(copied.size(), withinPercentage(10));
            assertThat(fromLog.path("copiedBytes").asLong())
                    .isCloseTo(copied.stream().mapToLong(Long::longValue).sum(), withinPercentage(20));
            // JFR's own objects are promoted as it starts, and nothing tells how long they live.
            if (young.equals("24m")) {
                assertThat(whatIf(recording, "--young", young)
                                .path("youngCollections")
                                .asInt())
                        .isCloseTo(copied.size(), withinPercentage(10));
            }
        }
        assertThat(Packaged.run("whatif", log, "--pause-goal", "50ms", "--overhead", "50%")
                        .succeeded())
                .containsSubsequence(
                        "young 32.0 MB", "pause goal 50 ms", "Young collections", "-Xmx", "-XX:MaxGCPauseMillis=50")
                .doesNotContain("short-lived objects");
    }

    @Test
    void aLogWhoseStartWasRotatedAwayIsRefused() throws Exception {
        Path log = scratch.resolve("gc.log");
        work(List.of("-Xmn32m", "-Xlog:gc*,gc+age=trace:file=" + log));
        Files.write(
                log,
                Files.readAllLines(log).stream()
                        .dropWhile(line -> !line.contains("GC(20)"))
                        .toList());
        Packaged.run("whatif", log).failedInOneLine(3, "from the JVM's start");
    }

    @Test
    void humongousChurnIsPointedOut() throws Exception {
        Path log = scratch.resolve("gc.log");
        work(List.of("-Xmn32m", "-Xlog:gc*,gc+age=trace:file=" + log), "humongous");
        assertThat(whatIf(log).path("advice").findValuesAsText("kind")).contains("humongous-churn");
    }

    @Test
    void aLogWithoutAgesIsRefusedWithWhatToRecord() throws Exception {
        Path log = scratch.resolve("gc.log");
        work(List.of("-Xmn32m", "-Xlog:gc*:file=" + log));
        Packaged.run("whatif", log, "--young", "64m").failedInOneLine(3, "age table", "gc+age=trace");
        Packaged.run("whatif", log, "--young", "64").failedInOneLine(2, "with its unit");
    }

    private static JsonNode whatIf(Path file, String... options) throws Exception {
        var arguments = new ArrayList<Object>(List.of("whatif", file, "--json"));
        arguments.addAll(List.of(options));
        return Json.MAPPER.readTree(Packaged.run(arguments.toArray()).succeeded());
    }

    private static void work(List<String> flags, String... arguments) {
        var command = new ArrayList<>(List.of(Packaged.JAVA, "-XX:+UseG1GC", "-Xms512m", "-Xmx512m"));
        command.addAll(flags);
        command.addAll(List.of("-cp", "target/test-classes", Work.class.getName()));
        command.addAll(List.of(arguments));
        Packaged.run(new ProcessBuilder(command)).succeeded();
    }
}
