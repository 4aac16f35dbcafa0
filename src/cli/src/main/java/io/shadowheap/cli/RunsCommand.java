package io.shadowheap.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "runs", description = "Lists the service's runs, newest first.")
final class RunsCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "TEXT", description = "Only runs with this in their name, in any case.")
    private @Nullable String search;

    @Option(names = "--name", paramLabel = "NAME", description = "Only runs with just this name.")
    private @Nullable String name;

    @Option(names = "--label", paramLabel = "KEY[=VALUE]", description = "Only runs with this label; may be repeated.")
    private List<String> labels = new ArrayList<>();

    @Option(names = "--state", paramLabel = "STATE", description = "running, silent, importing, ended or failed.")
    private @Nullable String state;

    @Option(names = "--limit", paramLabel = "N", description = "How many at most (default: ${DEFAULT-VALUE}).")
    private int limit = 100;

    @Option(names = "--json", description = "Print them as a JSON array.")
    private boolean json;

    @Mixin
    private ServiceClient service = new ServiceClient();

    @Override
    public Integer call() {
        JsonNode runs = service.get("runs?limit=" + limit + parameter("search", search) + parameter("name", name)
                + parameter("state", state)
                + labels.stream().map(label -> parameter("label", label)).collect(Collectors.joining()));
        PrintWriter out = Terminal.standardOutput();
        if (json) {
            Terminal.printJson(runs.toString());
        } else {
            table(runs).print(out, "");
        }
        out.flush();
        if (runs.isEmpty() && !json) {
            System.err.println("No runs found.");
        } else if (runs.size() == limit) {
            System.err.println("There may be more; --limit shows them.");
        }
        return 0;
    }

    private static TextTable table(JsonNode runs) {
        var table = new TextTable("<Id", "<Name", "<State", "<Source", "<First seen", "Live", "Paused", "<Labels");
        for (JsonNode run : runs) {
            double millis =
                    (run.path("lastMicros").asLong() - run.path("firstMicros").asLong()) / 1000.0;
            table.row(
                    run.path("id").asText(),
                    run.path("name").asText(),
                    run.path("state").asText(),
                    run.path("source").asText(),
                    run.path("createdAt").asText().replaceFirst("\\.\\d+", ""),
                    run.has("liveBytes") ? ByteSize.text(run.path("liveBytes").asLong()) : null,
                    run.path("collections").asLong() > 0
                            ? Figures.percent(run.path("pauseMillis").asDouble(), millis)
                            : null,
                    run.path("labels").properties().stream()
                            .map(label ->
                                    label.getKey() + "=" + label.getValue().asText())
                            .collect(Collectors.joining(" ")));
        }
        return table;
    }

    private static String parameter(String key, @Nullable String value) {
        return value == null ? "" : "&" + key + "=" + URLEncoder.encode(value, StandardCharsets.UTF_8);
    }
}
