package io.shadowheap.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A JVM that a test starts. The applications in {@code hosted} obey lines on standard input, and exit at its end. */
final class Host implements AutoCloseable {
    static final Path AGENT = Path.of("target/shadowheap-agent.jar").toAbsolutePath();
    static final Path APPLICATIONS = Path.of("target/test-classes").toAbsolutePath();
    static final Path THIS_JDK = Path.of(System.getProperty("java.home"));

    private static final Duration PATIENCE = Duration.ofSeconds(120);

    private final Process process;
    private final Path out;
    private final Path err;

    Host(Path directory, Path jdk, Map<String, String> environment, List<String> arguments) throws IOException {
        out = Files.createTempFile(directory, "out", ".txt");
        err = Files.createTempFile(directory, "err", ".txt");
        List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
        command.add("-Djava.io.tmpdir=" + directory);
        command.addAll(arguments);
        var builder = new ProcessBuilder(command).directory(directory.toFile());
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        builder.environment().putAll(environment);
        process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    }

    static Host start(Path directory, Class<?> main, String... jvmOptions) throws IOException {
        return new Host(directory, THIS_JDK, Map.of(), arguments(main, jvmOptions));
    }

    static List<String> arguments(Class<?> main, String... jvmOptions) {
        // The optimising compiler would take most of the tests' time. An option can bring it back.
        List<String> arguments = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1"));
        arguments.addAll(List.of(jvmOptions));
        arguments.addAll(List.of("-cp", APPLICATIONS.toString(), main.getName()));
        return arguments;
    }

    static String agent(String options) {
        return "-javaagent:" + AGENT + "=" + options;
    }

    long pid() {
        return process.pid();
    }

    String out() throws IOException {
        return Files.readString(out);
    }

    String err() throws IOException {
        return Files.readString(err);
    }

    /** Returns the application's answer. */
    String ask(String command) throws Exception {
        int before = out().length();
        process.getOutputStream().write((command + "\n").getBytes());
        process.getOutputStream().flush();
        await("an answer to " + command, () -> out().length() > before && out().endsWith("\n"));
        return out().substring(before).strip();
    }

    void await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.call()) {
            if (!process.isAlive() || System.nanoTime() > deadline) {
                assertThat(condition.call())
                        .withFailMessage("Waited in vain for %s. The JVM wrote:%n%s%s", what, out(), err())
                        .isTrue();
                return;
            }
            Thread.sleep(50);
        }
    }

    /** Lets the application end, and checks that it ends well. */
    void finish() throws Exception {
        process.getOutputStream().close();
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        assertThat(process.exitValue()).as(out() + err()).isZero();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
