package io.shadowheap.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

final class DataOption {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The service's data directory (default: ~/.shadowheap).")
    Path directory = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")), ".shadowheap");
}
