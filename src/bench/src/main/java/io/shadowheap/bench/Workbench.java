package io.shadowheap.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What every benchmark gets: a scratch folder, child JVMs, and the table for its results. */
public final class Workbench implements AutoCloseable {
    private static final String ROW = "| %-58s | %14s | %14s | %7s |";

    private final Path scratch;
    private final List<String> rows = new ArrayList<>();

    Workbench() throws IOException {
        Path parent = Path.of(System.getProperty("bench.scratch", System.getProperty("java.io.tmpdir")));
        scratch = Files.createTempDirectory(Files.createDirectories(parent), "bench");
    }

    /** Deleted when the benchmarks end. */
    public Path scratch() {
        return scratch;
    }

    /** The unpacked package, with {@code bin/shadowheap} and the agent. */
    public Path packageDirectory() {
        return Path.of(System.getProperty("bench.package", "target/shadowheap"));
    }

    /** The heap sizes asked for, in millions of objects. */
    public List<Integer> millions() {
        return Stream.of(System.getProperty("bench.millions", "10").split(","))
                .map(Integer::valueOf)
                .toList();
    }

    /** Runs a class of this class path in a new JVM, and returns its standard output. */
    public String java(List<String> flags, Class<?> main, Object... arguments)
            throws IOException, InterruptedException {
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(flags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        return output(command, arguments);
    }

    /** Runs the packaged command on this JDK, and returns its standard output. */
    public String shadowheap(Object... arguments) throws IOException, InterruptedException {
        return output(List.of(packageDirectory().resolve("bin/shadowheap").toString()), arguments);
    }

    private static String output(List<String> program, Object... arguments) throws IOException, InterruptedException {
        var command = new ArrayList<>(program);
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        var builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(
                    program.get(program.size() - 1) + " ended with code " + process.exitValue() + ":\n" + output);
        }
        return output;
    }

    /** Runs a program of ours in a new JVM with room for so many million objects, and returns the numbers that it prints. */
    public List<Double> numbers(int millions, Class<?> main, Object... arguments)
            throws IOException, InterruptedException {
        String heap = Math.max(3000, 120 * millions) + "m";
        return java(List.of("-Xms" + heap, "-Xmx" + heap), main, arguments)
                .lines()
                .map(Double::valueOf)
                .toList();
    }

    /** Adds a row for a time or a size. Its ratio is above 1 where we do better. */
    public void lowerIsBetter(String what, double ours, double peer, String unit) {
        add(what, figure(ours, unit), figure(peer, unit), peer / ours);
    }

    /** Adds a row for a rate. Its ratio is above 1 where we do better. */
    public void higherIsBetter(String what, double ours, double peer, String unit) {
        add(what, figure(ours, unit), figure(peer, unit), ours / peer);
    }

    /** Adds a row that sums up others. */
    public void ratio(String what, double ratio) {
        add(what, "", "", ratio);
    }

    public static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    private void add(String what, String ours, String peer, double ratio) {
        rows.add(String.format(ROW, what, ours, peer, String.format(Locale.ROOT, "%.2fx", ratio)));
        System.err.println(rows.get(rows.size() - 1));
    }

    private static String figure(double value, String unit) {
        return String.format(Locale.ROOT, value < 10 ? "%.2f %s" : value < 100 ? "%.1f %s" : "%,.0f %s", value, unit);
    }

    String table() {
        String head = String.format(ROW, "What, beside what", "Ours", "Peer", "Ratio");
        return String.format(
                "%nJDK %s, %d processors. A ratio above 1 is in our favour.%n%n%s%n%s%n%s",
                Runtime.version(),
                Runtime.getRuntime().availableProcessors(),
                head,
                head.replaceAll("[^|]", "-"),
                String.join(System.lineSeparator(), rows));
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(scratch)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
