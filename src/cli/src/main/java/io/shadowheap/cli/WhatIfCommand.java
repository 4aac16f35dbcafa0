package io.shadowheap.cli;

import io.shadowheap.engine.whatif.Answer;
import io.shadowheap.engine.whatif.EvidenceCollector;
import io.shadowheap.engine.whatif.Question;
import io.shadowheap.engine.whatif.WhatIf;
import io.shadowheap.service.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "whatif",
        description = "Predicts G1 under other settings, and advises a heap size. A file needs no server.")
final class WhatIfCommand implements Callable<Integer> {
    @Parameters(paramLabel = "RUN", description = "A run, or a flight recording or GC log.")
    private String name = "";

    @Option(names = "--young", paramLabel = "SIZE", description = "A fixed young generation, as -Xmn sets it.")
    private @Nullable String young;

    @Option(names = "--heap", paramLabel = "SIZE", description = "The heap, as -Xms and -Xmx together set it.")
    private @Nullable String heap;

    @Option(
            names = "--pause-goal",
            paramLabel = "MS",
            description = "The pause goal. Without --young, G1 sizes the young generation for it.")
    private @Nullable String pauseGoal;

    @Option(names = "--tenuring", paramLabel = "AGE", description = "The tenuring limit, from 0 to 15.")
    private @Nullable String tenuring;

    @Option(
            names = "--marking-threshold",
            paramLabel = "PERCENT",
            description = "A fixed old occupancy at which markings start.")
    private @Nullable String markingThreshold;

    @Option(
            names = "--overhead",
            paramLabel = "PERCENT",
            description = "The share of time that the advised heap may spend paused (default: 5).")
    private @Nullable String overhead;

    @Option(names = "--from", paramLabel = "SECONDS", description = "Leave out the run before this.")
    private @Nullable Integer from;

    @Option(names = "--to", paramLabel = "SECONDS", description = "Leave out the run after this.")
    private @Nullable Integer to;

    @Option(names = "--json", description = "Print the answer as JSON, with the survival curve.")
    private boolean json;

    @Mixin
    private ServiceClient service = new ServiceClient();

    @Override
    public Integer call() throws IOException {
        Answer answer = answer();
        PrintWriter out = Terminal.standardOutput();
        if (json) {
            Terminal.printJson(Json.MAPPER.writeValueAsString(answer));
        } else {
            WhatIfText.print(out, answer);
        }
        out.flush();
        return 0;
    }

    private Answer answer() throws IOException {
        Map<String, @Nullable String> asked = parameters();
        Question question;
        try {
            question = Question.parse(asked::get);
        } catch (IllegalArgumentException e) {
            throw CommandFailure.badInput(CommandFailure.describe(e));
        }
        long fromMicros = from == null ? 0 : from * 1_000_000L;
        long toMicros = to == null ? Long.MAX_VALUE : to * 1_000_000L;
        if (fromMicros < 0 || toMicros < fromMicros) {
            throw CommandFailure.badInput("--from and --to are seconds into the run, in that order");
        }
        var source = new FileOrRun(name);
        if (source.isFile()) {
            var collector = new EvidenceCollector(fromMicros, toMicros);
            source.analyse(collector);
            return WhatIf.answer(collector.evidence(), question);
        }
        String query = asked.entrySet().stream()
                .filter(entry -> entry.getValue() != null)
                .map(entry -> entry.getKey() + "=" + URLEncoder.encode(entry.getValue(), StandardCharsets.UTF_8))
                .collect(Collectors.joining("&"));
        String run = ServiceClient.pathOfRun(source.find(service, name));
        return Json.MAPPER.treeToValue(service.get(run + "/whatif?" + query), Answer.class);
    }

    private Map<String, @Nullable String> parameters() {
        Map<String, @Nullable String> asked = new LinkedHashMap<>();
        asked.put("young", young);
        asked.put("heap", heap);
        asked.put("pauseGoal", pauseGoal);
        asked.put("tenuring", tenuring);
        asked.put("markingThreshold", markingThreshold);
        asked.put("overhead", overhead);
        asked.put("from", from == null ? null : from.toString());
        asked.put("to", to == null ? null : to.toString());
        return asked;
    }
}
