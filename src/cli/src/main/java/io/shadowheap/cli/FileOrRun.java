package io.shadowheap.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.formats.ReadOptions;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** An argument that names a file if there is one, and otherwise a run of the service. */
record FileOrRun(String name) {
    private static final Pattern FILE_NAME = Pattern.compile("(?i).*(/.*|\\.(hprof|jfr|log|jsonl|gz|txt))");

    boolean isFile() {
        return Files.exists(Path.of(name)) && !Files.isDirectory(Path.of(name));
    }

    void analyse(ReportSink reports) {
        try (var progress = new ProgressLine("Analysing")) {
            LocalEngine.run(List.of(Path.of(name)), ReadOptions.DEFAULTS.withProgress(progress), reports);
        }
    }

    /** Gives the run's id. An import is named after its file, so a file's name is tried as a run's too. */
    String find(ServiceClient service, String idOrName) throws NoSuchFileException {
        try {
            JsonNode run = service.get(ServiceClient.pathOfRun(idOrName));
            return run.path("id").asText();
        } catch (CommandFailure noRun) {
            if (FILE_NAME.matcher(name).matches()) {
                throw new NoSuchFileException(name);
            }
            throw noRun;
        }
    }
}
