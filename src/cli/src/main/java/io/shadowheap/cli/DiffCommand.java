package io.shadowheap.cli;

import io.shadowheap.engine.compare.Comparison;
import io.shadowheap.engine.compare.Moment;
import io.shadowheap.engine.compare.MomentCollector;
import io.shadowheap.service.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "diff", description = "Compares two files, runs or markings. Files need no server.")
final class DiffCommand implements Callable<Integer> {
    private static final Pattern MARKING = Pattern.compile("(.+)@(\\d+)");

    @Parameters(
            index = "0",
            paramLabel = "A",
            description = "Before: a FILE, a RUN, or RUN@CYCLE for one of its markings.")
    private String before = "";

    @Parameters(index = "1", paramLabel = "B", description = "After, likewise.")
    private String after = "";

    @Option(names = "--json", description = "Print every change as JSON.")
    private boolean json;

    @Option(names = "--top", paramLabel = "N", description = "How many rows of each kind (default: ${DEFAULT-VALUE}).")
    private int top = 15;

    @Mixin
    private ServiceClient service = new ServiceClient();

    @Override
    public Integer call() throws IOException {
        if (top < 0) {
            throw CommandFailure.badInput("--top must not be negative");
        }
        Comparison comparison = Comparison.of(moment(before), moment(after));
        PrintWriter out = Terminal.standardOutput();
        if (json) {
            Terminal.printJson(Json.MAPPER.writeValueAsString(comparison));
        } else {
            new ComparisonText(out, top).print(comparison);
        }
        out.flush();
        return 0;
    }

    private Moment moment(String name) throws IOException {
        var source = new FileOrRun(name);
        if (source.isFile()) {
            var collector = new MomentCollector();
            source.analyse(collector);
            return collector.moment(name);
        }
        Matcher marking = MARKING.matcher(name);
        String run = ServiceClient.pathOfRun(source.find(service, marking.matches() ? marking.group(1) : name));
        String cycle = marking.matches() ? "?cycle=" + marking.group(2) : "";
        return Json.MAPPER.treeToValue(service.get(run + "/moment" + cycle), Moment.class);
    }
}
