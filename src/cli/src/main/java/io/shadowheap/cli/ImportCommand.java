package io.shadowheap.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.shadowheap.formats.ReadOptions;
import io.shadowheap.service.imports.FileImport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Sends files through Kafka as one run, and returns when it is processed.")
final class ImportCommand implements Runnable {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "Heap dumps, flight recordings or GC logs of one JVM, or events as JSON Lines.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--name", paramLabel = "NAME", description = "The run's name (default: the first file's).")
    private @Nullable String name;

    @Option(names = "--label", paramLabel = "KEY=VALUE", description = "A label for the run. May be repeated.")
    private Map<String, String> labels = new LinkedHashMap<>();

    @Mixin
    private RegionSizeOption regionSize = new RegionSizeOption();

    @Mixin
    private ServiceClient service = new ServiceClient();

    @Override
    public void run() {
        send(
                service,
                files,
                ReadOptions.DEFAULTS.withName(name).withLabels(labels).withRegionBytes(regionSize.bytes()));
    }

    /** Reads the files here, so that only the heap's shape reaches the service, and prints what became of them. */
    static void send(ServiceClient service, List<Path> files, ReadOptions options) {
        JsonNode run;
        try (var upload = new FrameUpload(service);
                var progress = new ProgressLine("Reading " + files.get(0).getFileName())) {
            run = FileImport.send(files, options.withProgress(progress), upload);
        }
        String id = run.path("id").asText();
        System.out.println(Terminal.printable("Imported " + run.path("name").asText() + " as run " + id
                + (run.path("partial").asBoolean() ? " (partial)" : "") + ": "
                + Figures.count(run.path("events").asLong(), "event") + ", "
                + Figures.count(run.path("cycles").asLong(), "cycle")
                + (run.has("liveBytes")
                        ? ", " + ByteSize.text(run.path("liveBytes").asLong()) + " live"
                        : "")));
        for (JsonNode notice : service.get("runs/" + id + "/notices")) {
            System.out.println(
                    Terminal.printable("Note: " + notice.path("message").asText()));
        }
    }
}
