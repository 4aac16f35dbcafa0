package io.shadowheap.bench.analysis;

import io.shadowheap.bench.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** What a command costs, from its start to its exit. The peak is Linux's figure for resident memory. */
record WholeProcess(double seconds, double peakMebibytes) {
    private static final long POLL_MILLIS = 10;

    static WholeProcess of(List<String> command) throws IOException, InterruptedException {
        var builder = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        long start = System.nanoTime();
        Process process = builder.start();
        long peakKibibytes = 0;
        while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            peakKibibytes = Math.max(peakKibibytes, peakKibibytes(process));
        }
        if (process.exitValue() != 0) {
            throw new IOException(command.get(0) + " ended with code " + process.exitValue());
        }
        return new WholeProcess((System.nanoTime() - start) / 1e9, peakKibibytes / 1024.0);
    }

    static WholeProcess median(List<WholeProcess> runs) {
        return new WholeProcess(
                Workbench.median(runs.stream().map(WholeProcess::seconds).toList()),
                Workbench.median(runs.stream().map(WholeProcess::peakMebibytes).toList()));
    }

    private static long peakKibibytes(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc", String.valueOf(process.pid()), "status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException justEnded) {
            return 0;
        }
    }
}
