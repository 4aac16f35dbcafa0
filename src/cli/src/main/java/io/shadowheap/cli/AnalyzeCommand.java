package io.shadowheap.cli;

import com.fasterxml.jackson.databind.ObjectWriter;
import io.shadowheap.engine.report.RunSummary;
import io.shadowheap.engine.report.SiteMeasure;
import io.shadowheap.formats.ReadOptions;
import io.shadowheap.service.dashboard.SavedReport;
import io.shadowheap.service.json.Json;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "analyze",
        description = "Sums up a heap dump, a flight recording, a GC log or JSON Lines, with no server.")
final class AnalyzeCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "Its content decides the format. Several files are one run: dumps of one JVM, or rotated logs.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--json", description = "Print the whole summary as JSON.")
    private boolean json;

    @Option(names = "--html", paramLabel = "OUT", description = "Also write the dashboard's views to this one file.")
    private @Nullable Path html;

    @Option(names = "--log", description = "Print each cycle of our collector first; with --json, to standard error.")
    private boolean log;

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "How many classes and sites to list (default: ${DEFAULT-VALUE}).")
    private int top = 15;

    @Option(names = "--name", paramLabel = "NAME", description = "The run's name (default: the first file's).")
    private @Nullable String name;

    @Option(
            names = "--collapsed",
            paramLabel = "allocated|live|N",
            description =
                    "Print only the allocation stacks, for flame-graph tools: by bytes allocated, live, or that survived N collections.")
    private @Nullable String collapsed;

    @Mixin
    private RegionSizeOption regionSize = new RegionSizeOption();

    @Override
    public Integer call() throws IOException {
        if (top < 0) {
            throw CommandFailure.badInput("--top must not be negative");
        }
        PrintWriter out = Terminal.standardOutput();
        if (collapsed != null) {
            SiteMeasure measure = measure(collapsed);
            out.print(measure.collapsedStacks(
                    analyse(Terminal.writerTo(FileDescriptor.err)).sites()));
        } else if (json) {
            // The mapper takes as long to start as a small file takes to read.
            CompletableFuture<ObjectWriter> writer =
                    CompletableFuture.supplyAsync(() -> Json.MAPPER.writerFor(RunSummary.class));
            RunSummary summary = analyse(Terminal.writerTo(FileDescriptor.err)).summary();
            Terminal.printJson(writer.join().writeValueAsString(summary));
        } else {
            analyse(out).print(out, top);
        }
        out.flush();
        return 0;
    }

    /** Refuses before the analysis, which may take minutes. */
    private SavedReport startPage(Path out) throws IOException {
        Path directory = out.toAbsolutePath().getParent();
        if (directory == null || !Files.isDirectory(directory) || Files.isDirectory(out)) {
            throw CommandFailure.badInput("--html must name a file in a directory that exists, not " + out);
        }
        for (Path file : files) {
            if (Files.exists(out) && Files.exists(file) && Files.isSameFile(file, out)) {
                throw CommandFailure.badInput("--html would overwrite the input " + file);
            }
        }
        // In "analyze --html a.hprof b.hprof", the first was surely meant as an input.
        if (Files.isRegularFile(out) && Files.size(out) > 0 && !out.toString().matches("(?is).*\\.html?")) {
            throw CommandFailure.badInput("--html would overwrite " + out + ", which is not named .html");
        }
        return new SavedReport();
    }

    private static SiteMeasure measure(String name) {
        if (name.matches("[1-9]\\d?") && Integer.parseInt(name) <= SiteMeasure.MAX_SURVIVED) {
            return SiteMeasure.survived(Integer.parseInt(name));
        }
        return switch (name) {
            case "allocated" -> SiteMeasure.ALLOCATED;
            case "live" -> SiteMeasure.LIVE;
            default ->
                throw CommandFailure.badInput("--collapsed must be allocated, live or a number from 1 to "
                        + SiteMeasure.MAX_SURVIVED + ", not " + name);
        };
    }

    private Findings analyse(PrintWriter logOut) throws IOException {
        SavedReport page = html == null ? null : startPage(html);
        try (var progress = new ProgressLine("Analysing")) {
            var cycleLog = new CycleLog(logOut);
            var findings = new Findings(cycle -> {
                if (log) {
                    progress.close();
                    cycleLog.print(cycle);
                    logOut.flush();
                }
            });
            ReadOptions options = ReadOptions.DEFAULTS
                    .withName(name)
                    .withRegionBytes(regionSize.bytes())
                    .withProgress(progress);
            LocalEngine.run(files, options, page == null ? findings : new BothSinks(findings, page));
            if (html != null && page != null) {
                Files.writeString(html, page.html());
            }
            return findings;
        }
    }
}
