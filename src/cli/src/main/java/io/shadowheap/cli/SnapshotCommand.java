package io.shadowheap.cli;

import io.shadowheap.formats.ReadOptions;
import io.shadowheap.formats.TemporaryFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "snapshot",
        description = "Dumps the heap of a local JVM, which pauses it; imports the heap's shape, and deletes the dump.")
final class SnapshotCommand implements Callable<Integer> {
    private static final String FILE_NAME = "snapshot.hprof";

    @Parameters(paramLabel = "PID", description = "The JVM's process id.")
    private long pid;

    @Option(names = "--name", paramLabel = "NAME", description = "The run's name (default: snapshot-PID).")
    private @Nullable String name;

    @Option(names = "--all", description = "Dump garbage too, and so spare the JVM a full collection first.")
    private boolean all;

    @Option(
            names = "--temp",
            paramLabel = "DIR",
            description = "Where the dump goes meanwhile, as the JVM sees it (default: ${DEFAULT-VALUE}).")
    private Path temp = Path.of(System.getProperty("java.io.tmpdir"));

    @Mixin
    private RegionSizeOption regionSize = new RegionSizeOption();

    @Mixin
    private ServiceClient service = new ServiceClient();

    @Override
    public Integer call() throws IOException, InterruptedException {
        // Whatever can fail is tried before the JVM has to pause.
        ReadOptions options = ReadOptions.DEFAULTS
                .withName(Objects.requireNonNullElse(name, "snapshot-" + pid))
                .withRegionBytes(regionSize.bytes());
        LocalJvm.attach(pid).detach();
        service.get("runs");

        Path parent = temp.toAbsolutePath();
        try (var dump = new TemporaryFile(seenFromHere(parent), FILE_NAME)) {
            Path directory = Objects.requireNonNull(dump.path().getParent());
            handOver(directory);
            System.err.println(
                    "Dumping the heap of JVM " + pid + ". This pauses it, for some seconds for each gigabyte in use.");
            String answer = dumpHeap(parent.resolve(directory.getFileName()).resolve(FILE_NAME));
            if (!answer.contains("Heap dump file created") || !Files.isRegularFile(dump.path())) {
                throw CommandFailure.failed("JVM " + pid + " wrote no dump: "
                        + answer.lines()
                                .filter(line -> !line.isBlank() && !line.startsWith("\tat "))
                                .reduce("", (first, last) -> last));
            }
            System.err.println("The JVM is running again.");
            ImportCommand.send(service, List.of(dump.path()), options);
        }
        return 0;
    }

    /** A JVM in a container has a file system of its own. */
    private Path seenFromHere(Path absolute) throws IOException {
        Path theirs = Path.of("/proc/" + pid + "/root" + absolute);
        return !Files.exists(theirs) || (Files.exists(absolute) && Files.isSameFile(theirs, absolute))
                ? absolute
                : theirs;
    }

    /** Lets the JVM write into our private directory, when we are root and it is not. */
    private void handOver(Path directory) throws IOException {
        Path process = Path.of("/proc/" + pid);
        if (Files.isDirectory(process) && !Files.getOwner(process).equals(Files.getOwner(directory))) {
            Files.setOwner(directory, Files.getOwner(process));
        }
    }

    private String dumpHeap(Path file) throws IOException, InterruptedException {
        Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
        if (!Files.isExecutable(jcmd)) {
            throw CommandFailure.failed("snapshot needs a JDK, and there is no " + jcmd);
        }
        // The JVM splits its command at spaces, except within quotes.
        Process process = new ProcessBuilder(
                        jcmd.toString(), Long.toString(pid), "GC.heap_dump", "-all=" + all, "\"" + file + "\"")
                .redirectErrorStream(true)
                .start();
        String answer = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());
        process.waitFor();
        return answer;
    }
}
