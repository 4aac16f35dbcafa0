package io.shadowheap.formats;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A place for a file that may hold secrets. Only this user can reach it, and it goes at close or at the JVM's exit. */
public final class TemporaryFile implements AutoCloseable {
    private final Path directory;
    private final Path path;
    private final Thread atExit = new Thread(this::delete);

    /** The file itself does not exist yet. */
    public TemporaryFile(Path parent, String name) throws IOException {
        directory = Files.createTempDirectory(parent, "shadowheap");
        path = directory.resolve(name);
        Runtime.getRuntime().addShutdownHook(atExit);
    }

    public static TemporaryFile copyOf(InputStream content) throws IOException {
        var copy = new TemporaryFile(FileUtils.getTempDirectory().toPath(), "copy");
        try (OutputStream out = Files.newOutputStream(copy.path)) {
            content.transferTo(out);
            return copy;
        } catch (IOException e) {
            copy.close();
            throw e;
        }
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() {
        delete();
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException ignored) {
            // The JVM is already on its way out.
        }
    }

    private void delete() {
        FileUtils.deleteQuietly(directory.toFile());
    }
}
