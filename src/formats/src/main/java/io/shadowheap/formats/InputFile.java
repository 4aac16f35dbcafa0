package io.shadowheap.formats;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.DoubleConsumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;

/** A user's file, which can be read any number of times, and is unpacked on the way if it is gzipped. */
public final class InputFile implements AutoCloseable {
    private static final byte[] GZIP_MAGIC = {0x1f, (byte) 0x8b};
    private static final int BUFFER_BYTES = 1 << 16;

    private final String name;
    private Path path;
    private @Nullable TemporaryFile copyOfPipe;
    private long size;
    private boolean gzipped;
    private volatile boolean gzipBroken;

    private InputFile(Path path) {
        this.path = path;
        Path last = path.getFileName();
        name = (last == null ? path : last).toString();
    }

    public static InputFile open(Path path) {
        var file = new InputFile(path);
        if (Files.isDirectory(path)) {
            throw file.refusal("this is a directory; name the files in it");
        }
        try {
            file.measure();
            return file;
        } catch (IOException e) {
            file.close();
            throw file.unreadable(e);
        }
    }

    private void measure() throws IOException {
        if (!Files.isRegularFile(path)) {
            try (InputStream pipe = Files.newInputStream(path)) {
                copyOfPipe = TemporaryFile.copyOf(pipe);
                path = copyOfPipe.path();
            }
        }
        size = Files.size(path);
        try (InputStream in = Files.newInputStream(path)) {
            gzipped = Arrays.equals(in.readNBytes(2), GZIP_MAGIC);
        }
    }

    public String name() {
        return name;
    }

    /** On disk. */
    public long size() {
        return size;
    }

    public Path path() {
        return path;
    }

    public boolean isGzipped() {
        return gzipped;
    }

    /** Whether a stream has ended early, because the gzip data is cut short or damaged. */
    public boolean isGzipBroken() {
        return gzipBroken;
    }

    public InputStream stream() throws IOException {
        return stream(share -> {});
    }

    /** @param progress is told the share of the file that has been read */
    public InputStream stream(DoubleConsumer progress) throws IOException {
        InputStream raw = new ProxyInputStream(Channels.newInputStream(FileChannel.open(path))) {
            private long position;

            @Override
            protected void afterRead(int count) {
                position += Math.max(0, count);
                progress.accept((double) position / size);
            }
        };
        try {
            return gzipped ? unpacked(raw) : raw;
        } catch (IOException e) {
            raw.close();
            throw e;
        }
    }

    /** The content as UTF-8, or as what its byte order mark says. */
    public Reader text(DoubleConsumer progress) throws IOException {
        return XmlStreamReader.builder().setInputStream(stream(progress)).get();
    }

    private InputStream unpacked(InputStream raw) throws IOException {
        return new GZIPInputStream(raw, BUFFER_BYTES) {
            private boolean ended;

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                try {
                    return ended ? -1 : super.read(into, offset, length);
                } catch (EOFException | ZipException e) {
                    // What came before the damage is still worth having.
                    ended = true;
                    gzipBroken = true;
                    return -1;
                }
            }
        };
    }

    public BadInputException refusal(String cause) {
        return new BadInputException(name + ": " + cause);
    }

    BadInputException unreadable(IOException e) {
        if (e instanceof NoSuchFileException) {
            return new BadInputException(e.getMessage() + ": there is no such file");
        }
        if (e instanceof AccessDeniedException) {
            return new BadInputException(e.getMessage() + ": permission denied");
        }
        return refusal(
                e instanceof EOFException
                        ? "the file is cut short in its header"
                        : "cannot be read: " + e.getMessage());
    }

    @Override
    public void close() {
        if (copyOfPipe != null) {
            copyOfPipe.close();
        }
    }
}
