package io.shadowheap.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that put a JVM under the agent. */
final class AgentOptions {
    @Option(names = "--name", paramLabel = "NAME", description = "The run's name.")
    private @Nullable String name;

    @Option(
            names = "--agent",
            paramLabel = "OPTIONS",
            description = "The agent's options, such as kafka=HOST:PORT,mode=watch,label.version=2.1")
    private List<String> options = new ArrayList<>();

    /** What follows the agent's jar and an equals sign. */
    String text() {
        var all = new ArrayList<>(options);
        if (name != null) {
            if (name.isBlank() || name.contains(",")) {
                throw CommandFailure.badInput(
                        "--name must not be empty or hold a comma, which parts the agent's options");
            }
            all.add("name=" + name);
        }
        return String.join(",", all);
    }
}
