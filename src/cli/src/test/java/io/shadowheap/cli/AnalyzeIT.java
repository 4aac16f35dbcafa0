package io.shadowheap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.management.HotSpotDiagnosticMXBean;
import io.shadowheap.cli.Packaged.Outcome;
import io.shadowheap.events.generate.ExactStreamGenerator;
import io.shadowheap.formats.jsonl.JsonLinesWriter;
import io.shadowheap.service.json.Json;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged command, on files. */
class AnalyzeIT {

    record Marker(long value) {}

    private static final List<Marker> MARKERS = new ArrayList<>();

    @TempDir
    static Path directory;

    private static Path dump;

    @BeforeAll
    static void dumpThisJvm() throws Exception {
        dump = directory.resolve("heap.hprof");
        Stream.generate(() -> new Marker(1)).limit(3_000_000).forEach(MARKERS::add);
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(dump.toString(), true);
        MARKERS.clear();
    }

    @Test
    void jsonHasEveryClassAndAddsUp() throws Exception {
        JsonNode summary = Json.MAPPER.readTree(
                analyze("", "--json", "--region-size", "4m", dump).out());

        assertThat(summary.at("/heap/regionBytes").asLong()).isEqualTo(4 << 20);
        assertThat(summary.path("classes"))
                .anyMatch(row -> row.path("name").asText().equals(Marker.class.getName())
                        && row.path("instances").asLong() == 3_000_000);
        assertThat(sum(summary.path("classes"), "bytes"))
                .isEqualTo(summary.at("/heap/liveBytes").asLong());
        assertThat(sum(summary.path("regions"), "liveBytes"))
                .isEqualTo(summary.at("/heap/liveBytes").asLong());
        assertThat(sum(summary.path("regions"), "usedBytes"))
                .isGreaterThanOrEqualTo(summary.at("/heap/bytes").asLong());
        assertThat(summary.has("collections")).isFalse();
    }

    @Test
    void textSaysWhatIsInferredAndWhatIsPartial() throws Exception {
        assertThat(analyze("", dump).out())
                .contains("unreachable", Marker.class.getName(), "is inferred")
                .doesNotContain("PARTIAL");

        byte[] bytes = Files.readAllBytes(dump);
        Outcome cut =
                analyze("", Files.write(directory.resolve("cut.hprof"), Arrays.copyOf(bytes, bytes.length * 3 / 4)));
        assertThat(cut.exitCode()).isZero();
        assertThat(cut.out()).startsWith("cut.hprof (PARTIAL").contains("There is no liveness");
    }

    @Test
    void dumpTooLargeForTheMemoryIsRefusedWithAFigureThatWorks() throws Exception {
        Outcome refused = analyze("-Xmx96m -Xmn4m", dump);
        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(refused.err()).hasLineCount(1).contains("objects need a heap of about");

        String advised =
                refused.err().substring(refused.err().lastIndexOf("-Xmx")).strip();
        assertThat(analyze(advised, dump).exitCode()).isZero();
    }

    @Test
    void logShowsPhasesWorkersAndRegions() throws Exception {
        Path stream = directory.resolve("stream.jsonl");
        try (var writer = new JsonLinesWriter(Files.newOutputStream(stream))) {
            new ExactStreamGenerator(1, 10_000).emit("generated", 400_000, writer);
        }
        assertThat(analyze("", "--log", stream).out())
                .containsPattern("Cycle 1: young \\(eden-full\\)")
                .containsPattern("\n {4}remark +[\\d.]+ .*\n {6}\\w")
                .containsPattern("Per worker +Min +Mean +Max +Sum")
                .containsPattern("\n +\\d+ +0x\\p{XDigit}+ +old +[\\d,]+");
    }

    @Test
    void gcLogIsSummedUp() throws Exception {
        Path log = Files.writeString(directory.resolve("gc.log"), """
                [1.010s][info][gc] GC(0) Pause Young (Allocation Failure) 20M->2M(77M) 10.000ms
                [3.030s][info][gc] GC(1) Pause Young (Allocation Failure) 22M->3M(77M) 30.000ms
                """);
        assertThat(analyze("", log).out())
                .contains(
                        "2 in 2.0 s, which paused it for 40.0 ms (2.0% of that time)",
                        "30.0 ms, in GC(1) at 3.0 s", "about 10.0 MB a second");
    }

    @Test
    void badInputIsOneLineAndExitCodeTwo() throws Exception {
        Path page = Files.writeString(directory.resolve("page.hprof"), "<html>404</html>");

        assertThat(analyze("", "--json", page))
                .satisfies(outcome -> assertThat(outcome.err()).hasLineCount(1).contains("page.hprof", "HTML"))
                .extracting(Outcome::exitCode, Outcome::out)
                .containsExactly(2, "");
        assertThat(analyze("", "--region-size", "3m", dump).exitCode()).isEqualTo(2);
    }

    private static long sum(JsonNode rows, String key) {
        return rows.findValues(key).stream().mapToLong(JsonNode::asLong).sum();
    }

    private static Outcome analyze(String javaOptions, Object... arguments) {
        ProcessBuilder command = Packaged.command(
                Stream.concat(Stream.of("analyze"), Stream.of(arguments)).toArray());
        command.environment().put("SHADOWHEAP_JAVA_OPTS", Packaged.QUICK_START + " " + javaOptions);
        return Packaged.run(command);
    }
}
