package io.shadowheap.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.engine.ChildJvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A JVM that runs {@link Subject}. */
public final class RealJvm implements AutoCloseable {
    private final Path bin;
    private final Process process;
    private final BufferedReader answers;

    /** @param flags parted by spaces */
    public RealJvm(int jdk, String flags) throws IOException {
        bin = ChildJvm.home(jdk).resolve("bin");
        List<String> command = new ArrayList<>(List.of(bin.resolve("java").toString(), "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of(flags.strip().split(" +")));
        command.addAll(List.of("-cp", "target/test-classes", Subject.class.getName()));
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        answers = process.inputReader();
    }

    /** Has the subject carry out one of its commands. */
    public RealJvm tell(String command) throws IOException {
        process.getOutputStream().write((command + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
        var output = new StringBuilder();
        for (String line;
                !Subject.DONE.equals(line = answers.readLine());
                output.append(line).append('\n')) {
            assertThat(line).as("the JVM ended after %s", output).isNotNull();
        }
        return this;
    }

    public String jcmd(Object... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(bin.resolve("jcmd").toString(), "-J-XX:TieredStopAtLevel=1", "" + process.pid()));
        List.of(arguments).forEach(argument -> command.add(argument.toString()));
        Process jcmd = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(jcmd.getInputStream().readAllBytes(), UTF_8);
        assertThat(jcmd.waitFor()).as(output).isZero();
        return output;
    }

    /** Lets it end in good order. */
    public void finish() throws IOException, InterruptedException {
        process.getOutputStream().close();
        assertThat(process.waitFor()).isZero();
    }

    /** Kills it. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
