package io.shadowheap.service.imports;

import io.shadowheap.formats.TemporaryFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One request's files. A dump is full of its application's data, so they are private, and deleted on close. */
final class Uploads implements AutoCloseable {
    private static final int MAX_NAME_CHARACTERS = 60;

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

    List<Path> paths() {
        return files.stream().map(TemporaryFile::path).toList();
    }

    @Override
    public void close() {
        files.forEach(TemporaryFile::close);
    }
}
