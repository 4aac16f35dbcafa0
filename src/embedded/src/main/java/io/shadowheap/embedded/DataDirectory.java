package io.shadowheap.embedded;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import org.apache.commons.io.FileUtils;

/** The directory of one instance, locked against a second. The lock ends with the process, however that ends. */
public final class DataDirectory implements AutoCloseable {
    private final Path root;
    private final FileChannel lock;

    private DataDirectory(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    public static DataDirectory lock(Path directory) throws IOException {
        if (Files.exists(directory) && !Files.isDirectory(directory)) {
            throw new StartupException("the data directory " + directory + " is a file");
        }
        Path root = Files.createDirectories(directory).toRealPath();
        var lock = FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new StartupException("another shadowheap is already using " + root);
        }
        return new DataDirectory(root, lock);
    }

    public Path root() {
        return root;
    }

    /** Tells this instance from others, and stays the same when it is restarted. */
    public String instanceId() throws IOException {
        Path file = root.resolve("instance");
        if (!Files.exists(file) || Files.size(file) == 0) {
            Files.writeString(file, UUID.randomUUID().toString());
        }
        return Files.readString(file).strip();
    }

    /** A subdirectory that only its owner can enter, made if it is missing. */
    public Path part(String name) throws IOException {
        return Files.createDirectories(
                root.resolve(name), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    /** A {@link #part} without what an earlier instance left in it. */
    public Path emptyPart(String name) throws IOException {
        FileUtils.deleteDirectory(root.resolve(name).toFile());
        return part(name);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
