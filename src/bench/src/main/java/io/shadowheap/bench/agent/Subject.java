package io.shadowheap.bench.agent;

import io.shadowheap.bench.Workbench;
import io.shadowheap.bench.workloads.Workload;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A workload running in a JVM of its own, with or without the agent. */
final class Subject implements AutoCloseable {
    private record Task(String id, String name, long cpuNanos) {
        boolean isAny(List<String> prefixes) {
            return prefixes.stream().anyMatch(name::startsWith);
        }
    }

    static final String SERVER = "spring";
    static final List<String> COMPILERS = List.of("C1 Compiler", "C2 Compiler");

    private static final List<String> HEAP = List.of("-XX:+UseG1GC", "-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch");

    private final Path jdk;
    private final Process process;
    private final BufferedReader answers;
    private final @Nullable HttpLoad load;

    /** @param core the one processor to run on, if any */
    Subject(Workbench bench, Path jdk, String workload, List<String> flags, @Nullable Integer core) throws IOException {
        this.jdk = jdk;
        List<String> command = new ArrayList<>(core == null ? List.of() : List.of("taskset", "-c", core.toString()));
        command.addAll(List.of(jdk.resolve("bin/java").toString(), "-Djava.io.tmpdir=" + bench.scratch()));
        command.addAll(HEAP);
        command.addAll(flags);
        if (workload.equals(SERVER)) {
            load = new HttpLoad();
            command.addAll(List.of(
                    "-jar",
                    System.getProperty("bench.spring", "src/bench/spring/target/orders.jar"),
                    "--server.address=127.0.0.1",
                    "--server.port=" + load.port(),
                    "--server.tomcat.max-keep-alive-requests=-1",
                    "--logging.level.root=warn"));
        } else {
            load = null;
            command.addAll(List.of("-cp", System.getProperty("java.class.path"), Workload.class.getName()));
            command.addAll(List.of(workload.split(" ")));
        }
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        answers = process.inputReader(StandardCharsets.UTF_8);
    }

    static String agent(Workbench bench, String options) {
        return "-javaagent:" + bench.packageDirectory().resolve("lib/shadowheap-agent.jar") + "=" + options;
    }

    /** This JDK, and 25 if {@code JDK25_HOME} names it; or the homes in the property {@code bench.jdks}. */
    static List<Path> jdks() {
        String other = System.getenv().getOrDefault("JDK25_HOME", "");
        return chosen("jdks", System.getProperty("java.home") + "," + other).stream()
                .map(Path::of)
                .distinct()
                .toList();
    }

    static List<String> workloads() {
        return chosen("workloads", "h2,lucene,spring,allocation");
    }

    static List<String> chosen(String property, String usual) {
        String value = System.getProperty("bench." + property, "");
        return Stream.of((value.isBlank() ? usual : value).split(","))
                .filter(item -> !item.isBlank())
                .toList();
    }

    static String label(Path jdk) throws IOException {
        return "JDK " + Files.readString(jdk.resolve("release")).replaceFirst("(?s).*?JAVA_VERSION=\"(\\d+).*", "$1");
    }

    /** So far. The first call waits until the workload runs. */
    long operations() throws IOException, InterruptedException {
        if (load != null) {
            return load.requests(process);
        }
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
        String answer = answers.readLine();
        if (answer == null) {
            throw new IOException("the workload ended with code " + process.waitFor());
        }
        return Long.parseLong(answer);
    }

    HttpLoad load() {
        if (load == null) {
            throw new IllegalStateException("the workload is no server");
        }
        return load;
    }

    void moveTo(int core) throws IOException, InterruptedException {
        tool("taskset", "-a", "-p", "-c", String.valueOf(core), String.valueOf(process.pid()));
    }

    double cpuSeconds() {
        return process.info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }

    /** Lowers the priority of all other threads. Among several busy ones on one core, the JIT would take minutes. */
    void favourCompilers() throws IOException, InterruptedException {
        lowerPriority(thread -> !thread.isAny(COMPILERS));
    }

    /** Gives all threads one priority again. A compiler that is favoured would hold up requests whenever it works. */
    void favourNone() throws IOException, InterruptedException {
        lowerPriority(thread -> true);
    }

    private void lowerPriority(Predicate<Task> chosen) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("renice", "12", "-p"));
        threads().stream().filter(chosen).forEach(thread -> command.add(thread.id));
        tool(command.toArray(String[]::new));
    }

    /** The CPU time of the threads whose names start with one of the prefixes. */
    long cpuNanos(List<String> prefixes) throws IOException {
        return threads().stream()
                .filter(thread -> thread.isAny(prefixes))
                .mapToLong(Task::cpuNanos)
                .sum();
    }

    /** What {@code jcmd GC.class_histogram} counts, less the fillers of dead space. */
    long liveBytes() throws IOException, InterruptedException {
        return jcmd("GC.class_histogram")
                .lines()
                .filter(line -> line.matches(" *\\d+: .*") && !line.contains("jdk.internal.vm.Filler"))
                .mapToLong(line -> Long.parseLong(line.strip().split(" +")[2]))
                .sum();
    }

    String jcmd(String... arguments) throws IOException, InterruptedException {
        return tool(Stream.concat(
                        Stream.of(jdk.resolve("bin/jcmd").toString(), String.valueOf(pid())), Stream.of(arguments))
                .toArray(String[]::new));
    }

    long pid() {
        return process.pid();
    }

    @Override
    public void close() {
        if (load != null) {
            load.close();
        }
        process.destroy();
        process.onExit().join();
    }

    private List<Task> threads() throws IOException {
        List<Task> threads = new ArrayList<>();
        try (Stream<Path> tasks = Files.list(Path.of("/proc", String.valueOf(process.pid()), "task"))) {
            for (Path task : tasks.toList()) {
                try {
                    long nanos = Long.parseLong(
                            Files.readString(task.resolve("schedstat")).split(" ")[0]);
                    threads.add(new Task(
                            String.valueOf(task.getFileName()), Files.readString(task.resolve("comm")), nanos));
                } catch (IOException ignored) {
                    // The thread has ended.
                }
            }
        }
        return threads;
    }

    private static String tool(String... command) throws IOException, InterruptedException {
        Process tool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(tool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        tool.waitFor();
        return output;
    }
}
