package io.shadowheap.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of the commands that read heap dumps. */
final class RegionSizeOption {
    @Option(
            names = "--region-size",
            paramLabel = "SIZE",
            converter = ByteSize.class,
            description = "A dumped heap's region size, such as 4m. Inferred by default.")
    private @Nullable Long bytes;

    @Nullable
    Long bytes() {
        return bytes;
    }
}
