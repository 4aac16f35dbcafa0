package io.shadowheap.formats;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Other projects' test files, which lie beside the checkout. The SOURCES.md there has their expected values. */
public final class PublicData {
    private PublicData() {}

    public static Path file(String name) {
        Path file = Path.of(System.getProperty("shadowheap.data", ""), name);
        assumeTrue(Files.exists(file), "the public test file " + file + " is absent");
        return file;
    }
}
