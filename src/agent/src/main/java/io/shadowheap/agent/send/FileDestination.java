package io.shadowheap.agent.send;

import io.shadowheap.events.frame.FrameFile;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Appends frames to a file or a named pipe, so that it loses nothing that was there. */
public final class FileDestination implements Destination {
    private final Path path;
    private @Nullable OutputStream out;

    public FileDestination(Path path) {
        this.path = path;
    }

    @Override
    public void send(byte[] frame) {
        try {
            if (out == null) {
                out = new FileOutputStream(path.toFile(), true);
            }
            FrameFile.write(out, frame);
        } catch (IOException e) {
            // Part of a frame may be written, and a second try would follow it with nonsense.
            throw new UncheckedIOException("cannot write " + path, e);
        }
    }

    @Override
    public void close() throws IOException {
        if (out != null) {
            out.close();
        }
    }
}
