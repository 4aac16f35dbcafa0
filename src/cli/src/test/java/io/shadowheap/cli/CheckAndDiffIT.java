package io.shadowheap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.cli.programs.Leaks;
import io.shadowheap.service.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckAndDiffIT {
    @TempDir
    Path scratch;

    private static Packaged.Outcome check(int seconds, Object... options) throws Exception {
        return Packaged.run(Stream.of(
                        List.of("check", "--walks", "10"),
                        List.of(options),
                        List.of("--"),
                        LeakSuiteIT.java(Leaks.StaticMap.class),
                        List.of(seconds))
                .flatMap(List::stream)
                .toArray());
    }

    @Test
    void aLeakAndABrokenBudgetFail() throws Exception {
        Packaged.Outcome outcome = check(120, "--max-live", "1m", "--max-growth", "1m");

        assertThat(outcome.out())
                .contains("StaticMap.BY_ID keeps growing", "StaticMap.tick:", "were live, and the budget is 1.0 MB")
                .contains("a minute, and the budget is 1.0 MB");
        assertThat(outcome.exitCode()).isEqualTo(1);
    }

    @Test
    void anAcceptedLeakPasses() throws Exception {
        Path accepted = Files.writeString(scratch.resolve("known"), "\uFEFF Leaks$StaticMap.BY_ID  # to do\r\n");
        var outcome = Json.MAPPER.readTree(
                check(120, "--json", "--accept-file", accepted).succeeded());

        assertThat(outcome.path("result").asText()).isEqualTo("passed");
        assertThat(outcome.path("accepted").path(0).path("class").asText()).endsWith("Leaks$Visit");
    }

    @Test
    void aProgramThatEndsAtOnceCannotBeJudged() throws Exception {
        Packaged.Outcome outcome = check(0);

        assertThat(outcome.err()).contains("shadowheap: too few markings to judge");
        assertThat(outcome.exitCode()).isEqualTo(3);
    }

    @Test
    void twoLogsAreComparedWithNoServerAndTheLargestChangeFirst() throws Exception {
        String log = """
                [0.010s][info][gc] Using G1
                [1.000s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 24M->4M(256M) %d.000ms
                [2.000s][info][gc] GC(1) Pause Full (System.gc()) %dM->4M(256M) %d.000ms
                """;
        Path before = Files.writeString(scratch.resolve("before.log"), log.formatted(5, 14, 50));
        Path after = Files.writeString(scratch.resolve("after.log"), log.formatted(7, 44, 20));

        // Between the pauses' starts, 10 MB in 955 ms become 40 MB in 987 ms.
        assertThat(Packaged.run("diff", before, after).succeeded())
                .containsSubsequence("-30.0 ms", "full: System.gc()", "+2.0 ms", "young", "+30.1 MB", "allocation");
        Packaged.run("diff", before, scratch.resolve("missing.log"), "--url", "none")
                .failedInOneLine(2, "no such file");
    }
}
