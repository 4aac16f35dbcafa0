package io.shadowheap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.embedded.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged command, with no service. */
class LauncherIT {
    @TempDir
    Path directory;

    @Test
    void runBecomesTheProgramAndLeavesItsArgumentsAlone() throws IOException, InterruptedException {
        Process process = Packaged.command(
                        "run",
                        "--name",
                        "it's",
                        "sh",
                        "-c",
                        "printf '%s|' $$ \"$@\" \"$JAVA_TOOL_OPTIONS\"; exit 5",
                        "sh",
                        "a b",
                        "",
                        "*",
                        "$HOME",
                        "@file",
                        "--help")
                .start();

        assertThat(new String(process.getInputStream().readAllBytes()))
                .startsWith(process.pid() + "|a b||*|$HOME|@file|--help|'-javaagent:");
        assertThat(process.waitFor()).isEqualTo(5);
    }

    @Test
    void mistakesGetOneLineAndTheirExitCode() throws IOException {
        Path log = Files.writeString(
                directory.resolve("gc.log"),
                "[1.0s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 24M->4M(256M) 3.5ms\n");
        String nobody = "http://127.0.0.1:" + Ports.require(0, "nobody");

        Packaged.run("serve", "--port", "eighty").failedInOneLine(2, "--port");
        Packaged.run("run", "--", "no-such-java").failedInOneLine(2, "no-such-java");
        Packaged.run("import", directory.resolve("missing.hprof"), "--url", nobody)
                .failedInOneLine(2, "missing.hprof");
        Packaged.run("import", log, "--url", nobody).failedInOneLine(3, "cannot reach", nobody);
        Packaged.run("sql", "select 1", "--data", directory).failedInOneLine(3, "no database");
    }

    @Test
    void aCollectorInTheEnvironmentTakesThePlaceOfOurs() {
        ProcessBuilder command = Packaged.command("analyze", "--help");
        command.environment().put("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC");

        assertThat(Packaged.run(command).succeeded()).contains("--html");
    }

    @Test
    void helpGoesToStandardOutput() {
        assertThat(Packaged.run("--help").succeeded()).contains("serve", "import");
        assertThat(Packaged.run("run", "--help").succeeded()).contains("--agent");
    }
}
