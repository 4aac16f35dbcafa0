package io.shadowheap.cli;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * Works out how to start a JVM under the agent, and prints that as shell code for {@code bin/shadowheap} to run in its
 * own place. A parent JVM could not pass on every signal, and would idle beside the application. The application's own
 * arguments stay in the shell's {@code "$@"}, byte for byte.
 */
@Command(
        name = "run",
        description = "Starts a JVM under the agent, with its streams, signals and exit code.",
        showEndOfOptionsDelimiterInUsageHelp = true)
final class RunCommand implements Runnable {
    @Mixin
    private AgentOptions agent = new AgentOptions();

    @Parameters(
            arity = "1..*",
            paramLabel = "COMMAND",
            description = "java and its arguments. Any other program gets the agent through JAVA_TOOL_OPTIONS.")
    private List<String> command = new ArrayList<>();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public void run() {
        String program = command.get(0);
        if (!isProgram(program)) {
            throw CommandFailure.badInput(program + ": no such program");
        }
        String options = agent.text();
        String flag = "-javaagent:" + Installation.agentJar() + (options.isEmpty() ? "" : "=" + options);
        int ownArguments =
                spec.root().commandLine().getParseResult().originalArgs().size() - command.size();
        String exec = Path.of(program).endsWith("java")
                ? "program=$1; shift; exec \"$program\" " + quote(flag) + " \"$@\""
                : "export JAVA_TOOL_OPTIONS=" + quote(quote(flag)) + "\" ${JAVA_TOOL_OPTIONS-}\"; exec \"$@\"";
        spec.commandLine().getOut().println("shift " + ownArguments + "; " + exec);
    }

    private static boolean isProgram(String program) {
        Stream<Path> places = program.contains("/")
                ? Stream.of(Path.of(program))
                : Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                        .map(directory -> Path.of(directory, program));
        return places.anyMatch(file -> Files.isRegularFile(file) && Files.isExecutable(file));
    }

    /** In a way that both the shell and the JVM's reader of JAVA_TOOL_OPTIONS understand. */
    private static String quote(String text) {
        return "'" + text.replace("'", "'\"'\"'") + "'";
    }
}
