package io.shadowheap.cli;

import io.shadowheap.engine.analysis.growth.Series;
import io.shadowheap.engine.report.Wording;
import io.shadowheap.service.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = {
            "A gate for CI. Exits 1 on a leak suspect or a broken budget, and 3 with too few markings to judge.",
            "\"check RUN\" asks the service. \"check -- java ...\" runs a program, and needs none."
        })
final class CheckCommand implements Callable<Integer> {
    private static final int FOUND_SOMETHING = 1;
    private static final String PROGRAM_WARM_UP = "2s";
    private static final String WALKS = "walk=500ms";
    private static final Pattern TIME = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) ?(ms|s|m|h|)");

    @Parameters(
            arity = "1..*",
            paramLabel = "RUN | -- java ...",
            hideParamSyntax = true,
            description = "What to judge.")
    private List<String> subject = new ArrayList<>();

    @Mixin
    private Gate gate = new Gate();

    @Option(
            names = "--warmup",
            paramLabel = "TIME",
            description = "How much of the start to skip, such as 30s (default: " + PROGRAM_WARM_UP
                    + " of a program, none of a RUN).")
    private @Nullable String warmUp;

    @Option(
            names = "--walks",
            paramLabel = "N",
            description = "Stop the program after so many walks past its warm-up (default: wait until it ends).")
    private int walks = Integer.MAX_VALUE;

    @Option(names = "--json", description = "Print the outcome as JSON; the program's output goes to standard error.")
    private boolean json;

    @Mixin
    private AgentOptions agent = new AgentOptions();

    @Mixin
    private ServiceClient service = new ServiceClient();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException, InterruptedException {
        gate.readAcceptFiles();
        boolean isProgram =
                spec.root().commandLine().getParseResult().originalArgs().contains("--");
        if (!isProgram && subject.size() > 1) {
            throw CommandFailure.badInput("name one run, or put -- before a program: check -- java ...");
        } else if (walks < Series.MIN_READINGS) {
            throw CommandFailure.badInput("--walks must be at least " + Series.MIN_READINGS);
        }
        long warmUpMicros = micros(warmUp != null ? warmUp : isProgram ? PROGRAM_WARM_UP : "0");
        Evidence evidence =
                isProgram ? new Evidence(warmUpMicros) : Evidence.fetch(service, subject.get(0), warmUpMicros);
        int exitCode = isProgram ? runProgram(evidence).orElse(0) : 0;
        evidence.notices().forEach(notice -> System.err.println("shadowheap: " + Terminal.printable(notice)));

        Gate.Outcome outcome = gate.judge(evidence);
        if (outcome.failures().isEmpty() && exitCode != 0) {
            throw CommandFailure.failed("the program failed with exit code " + exitCode + ", so it was not judged");
        } else if (outcome.failures().isEmpty() && evidence.standstill() != null) {
            throw CommandFailure.failed("the service has stopped following this run, so it was not judged: "
                    + Terminal.printable(evidence.standstill()));
        }
        print(outcome);
        if (outcome.result().equals("undecided")) {
            throw CommandFailure.failed("too few markings to judge: it takes " + Series.MIN_READINGS
                    + " after the warm-up, and there were "
                    + Math.min(outcome.markings(), evidence.verdict().markings())
                    + (isProgram ? "; let the program run longer, or walk more often with --agent walk=200ms" : ""));
        }
        return outcome.failures().isEmpty() ? 0 : FOUND_SOMETHING;
    }

    private OptionalInt runProgram(Evidence evidence) throws IOException, InterruptedException {
        if (!Path.of(subject.get(0)).endsWith("java")) {
            throw CommandFailure.badInput("the program must be java itself, not " + subject.get(0));
        }
        var builder = new ProcessBuilder(subject).inheritIO();
        if (json) {
            builder.redirectOutput(ProcessBuilder.Redirect.PIPE);
        }
        try (var program = new ObservedProgram(builder, Installation.agentJar(), WALKS + "," + agent.text())) {
            new Thread(new FutureTask<>(() -> program.output().transferTo(System.err))).start();
            return program.follow(evidence, () -> evidence.markings().size() >= walks);
        }
    }

    private void print(Gate.Outcome outcome) throws IOException {
        PrintWriter out = Terminal.standardOutput();
        if (json) {
            Terminal.printJson(Json.MAPPER.writeValueAsString(outcome));
        } else if (!outcome.result().equals("undecided")) {
            String basis = outcome.markings() == 0
                    ? ""
                    : ", on " + Figures.count(outcome.markings(), "marking") + " with at most "
                            + ByteSize.text(outcome.liveBytes()) + " live";
            out.println((outcome.failures().isEmpty() ? "Passed" : "FAILED") + basis + ".");
            outcome.failures().forEach(failure -> out.println("  " + Terminal.printable(failure)));
            outcome.accepted()
                    .forEach(suspect -> out.println(
                            "  Accepted: " + Terminal.printable(Wording.withoutPackages(suspect.holder()))));
            LeakText.printSuspects(out, outcome.suspects());
        }
        out.flush();
    }

    private static long micros(String text) {
        Matcher time = TIME.matcher(text.strip());
        if (!time.matches()) {
            throw CommandFailure.badInput("--warmup must be a time such as 500ms, 30s or 2m, not " + text);
        }
        double unitMicros = switch (time.group(2)) {
            case "ms" -> 1e3;
            case "m" -> 60e6;
            case "h" -> 3600e6;
            default -> 1e6;
        };
        return Math.round(Double.parseDouble(time.group(1)) * unitMicros);
    }
}
