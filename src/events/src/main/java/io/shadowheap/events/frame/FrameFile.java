package io.shadowheap.events.frame;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Frames in a file or pipe, where no Kafka record bounds them: each follows its length, as four big-endian bytes. */
public final class FrameFile {
    private FrameFile() {}

    public static void write(OutputStream out, byte[] frame) throws IOException {
        out.write(ByteBuffer.allocate(Integer.BYTES + frame.length)
                .putInt(frame.length)
                .put(frame)
                .array());
    }

    /**
     * The next frame, or null if no whole one is left: a writer that was killed, or is still writing, leaves a part.
     *
     * @throws CorruptFrameException if the input does not hold frames
     */
    public static byte @Nullable [] read(InputStream in) throws IOException {
        byte[] prefix = in.readNBytes(Integer.BYTES);
        if (prefix.length < Integer.BYTES) {
            return null;
        }
        int length = ByteBuffer.wrap(prefix).getInt();
        if (length < FrameHeader.BYTES || length > FrameHeader.MAX_RAW_BYTES) {
            throw new CorruptFrameException("the file does not hold shadowheap frames");
        }
        byte[] frame = in.readNBytes(length);
        return frame.length == length ? frame : null;
    }
}
