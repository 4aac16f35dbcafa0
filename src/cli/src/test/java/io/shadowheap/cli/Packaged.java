package io.shadowheap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The packaged command, as users run it. */
final class Packaged {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** These processes are so short-lived that optimising and verifying their code would take much of their time. */
    static final String QUICK_START =
            "-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote";

    record Outcome(int exitCode, String out, String err) {
        String succeeded() {
            assertThat(exitCode).as(err).isZero();
            return out;
        }

        void failedInOneLine(int expectedExitCode, String... causes) {
            assertThat(err.lines())
                    .singleElement()
                    .asString()
                    .startsWith("shadowheap: ")
                    .contains(causes);
            assertThat(exitCode).isEqualTo(expectedExitCode);
        }
    }

    private Packaged() {}

    static ProcessBuilder command(Object... arguments) {
        List<String> line = new ArrayList<>(List.of(System.getProperty("shadowheap.package") + "/bin/shadowheap"));
        Stream.of(arguments).map(String::valueOf).forEach(line::add);
        var builder = new ProcessBuilder(line);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("SHADOWHEAP_JAVA_OPTS", QUICK_START);
        return builder;
    }

    static Outcome run(Object... arguments) {
        return run(command(arguments));
    }

    static Outcome run(ProcessBuilder command) {
        try {
            Path out = Files.createTempFile("shadowheap", ".out");
            Path err = Files.createTempFile("shadowheap", ".err");
            Process process = command.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            try {
                process.getOutputStream().close();
                assertThat(process.waitFor(3, TimeUnit.MINUTES))
                        .as("the command ends")
                        .isTrue();
                return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
            } finally {
                process.destroyForcibly();
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
