package io.shadowheap.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import org.jspecify.annotations.Nullable;

/** A secret comes from an environment variable, or from the file that the same with {@code _FILE} names. */
enum Secret {
    SHADOWHEAP_TOKEN,
    SHADOWHEAP_DB_PASSWORD;

    @Nullable
    String read() {
        String file = System.getenv(name() + "_FILE");
        if (file == null) {
            String value = System.getenv(name());
            return value == null || value.isEmpty() ? null : value;
        }
        try {
            // Editors add a final line break, and some a byte order mark.
            return Files.readString(requirePrivate(Path.of(file))).replaceAll("^\uFEFF|[\r\n]+$", "");
        } catch (IOException e) {
            throw CommandFailure.badInput("cannot read " + name() + "_FILE as UTF-8 text: " + e);
        }
    }

    /** The group may read it, since that is how Kubernetes hands a secret to a user other than root. */
    static Path requirePrivate(Path file) throws IOException {
        if (Files.getPosixFilePermissions(file).contains(PosixFilePermission.OTHERS_READ)) {
            throw CommandFailure.badInput("anyone can read the secret in " + file + "; run chmod 600 on it");
        }
        return file;
    }
}
