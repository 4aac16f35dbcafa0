package io.shadowheap.service.imports;

import io.shadowheap.formats.TemporaryFile;
import io.shadowheap.service.http.Problem;
import jakarta.ws.rs.core.Response.Status;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One request's files. A dump is full of its application's data, so they are private, and deleted on close. */
final class Uploads implements AutoCloseable {
    private static final int MAX_NAME_CHARACTERS = 60;
    private static final int PIECE_BYTES = 1 << 20;

    /** For the broker and the database, which may share the disk. */
    private static final long SPARE_BYTES = 1L << 30;

    private final Path directory;
    private final List<TemporaryFile> files = new ArrayList<>();

    Uploads(Path directory) throws IOException {
        this.directory = Files.createDirectories(directory);
    }

    /** A place for a file. It keeps what is harmless of the client's name for it, which messages and the run will bear. */
    Path add(@Nullable String clientName) throws IOException {
        String name =
                String.valueOf(clientName).replaceAll("(?s).*[/\\\\]", "").replaceAll("[^\\p{L}\\p{N} .,()+=@_-]", "_");
        name = name.codePoints()
                .limit(MAX_NAME_CHARACTERS)
                .mapToObj(Character::toString)
                .reduce("", String::concat);
        var file = new TemporaryFile(directory, name.matches("\\.*") ? "upload" : name);
        files.add(file);
        return file.path();
    }

    /** Takes a body whose length may be unknown. */
    void copy(InputStream body, String name) throws IOException {
        try (OutputStream out = Files.newOutputStream(add(name))) {
            for (byte[] piece; (piece = body.readNBytes(PIECE_BYTES)).length > 0; ) {
                requireRoom(piece.length);
                out.write(piece);
            }
        }
    }

    void requireRoom(long bytes) {
        if (directory.toFile().getUsableSpace() - bytes < SPARE_BYTES) {
            throw new Problem(
                    Status.REQUEST_ENTITY_TOO_LARGE,
                    "the upload would leave under 1 GiB free on the service's disk; \"shadowheap import\" needs no room for the file");
        }
    }

    List<Path> paths() {
        return files.stream().map(TemporaryFile::path).toList();
    }

    @Override
    public void close() {
        files.forEach(TemporaryFile::close);
    }
}
