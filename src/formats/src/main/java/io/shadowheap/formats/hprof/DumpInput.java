package io.shadowheap.formats.hprof;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.shadowheap.formats.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.util.Arrays;
import java.util.function.DoubleConsumer;

/**
 * A dump's bytes, from its header on. The readers of numbers check nothing: {@link #require} comes first.
 *
 * <p>The file is read through a buffer and not mapped, since mapped pages count against a process's memory.
 */
final class DumpInput implements AutoCloseable {
    /** Small enough to stay in the processor's cache, and more than the fields of any real instance. */
    static final int BUFFER_BYTES = 1 << 18;

    private static final int MAGIC_BYTES = "JAVA PROFILE 1.0.2\0".length();
    /** Lets a record's head be read before it is known to be whole. */
    private static final int SLACK_BYTES = 32;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int READ_AFTER_SEEK = 1 << 13;

    private final ReadableByteChannel channel;
    private final byte[] buffer = new byte[BUFFER_BYTES + SLACK_BYTES];
    private final DoubleConsumer progress;
    private final long fileBytes;
    private final int idBytes;
    private final long epochMillis;
    private long bufferStart;
    private int at;
    private int limit;
    private int readAhead = READ_AFTER_SEEK;

    DumpInput(InputFile file, DoubleConsumer progress) throws IOException {
        this.progress = progress;
        fileBytes = file.size();
        channel = file.isGzipped() ? Channels.newChannel(file.stream(progress)) : FileChannel.open(file.path());
        try {
            if (!fill(MAGIC_BYTES + 12)) {
                throw new EOFException();
            }
            String version = new String(bytesAt(take(MAGIC_BYTES), MAGIC_BYTES), ISO_8859_1)
                    .substring(13)
                    .trim();
            idBytes = (int) u4();
            epochMillis = u8At(take(8));
            if (version.equals("1.0.3")) {
                throw file.refusal("this is an Android heap dump; convert it with hprof-conv first");
            }
            if (!version.startsWith("1.0.") || (idBytes != 4 && idBytes != 8)) {
                throw file.refusal("the dump's header is damaged, or was changed by a transfer as text");
            }
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    int idBytes() {
        return idBytes;
    }

    /** When the dump was written. */
    long epochMillis() {
        return epochMillis;
    }

    /** In the unpacked content. */
    long position() {
        return bufferStart + at;
    }

    boolean isAtEnd() throws IOException {
        return at == limit && !fill(1);
    }

    /** Makes so many bytes readable. Any call may move the bytes of the calls before. */
    void require(long bytes) throws IOException {
        if (limit - at < bytes) {
            requireMore(bytes);
        }
    }

    private void requireMore(long bytes) throws IOException {
        if (bytes > BUFFER_BYTES) {
            throw damage("a record claims " + bytes + " bytes");
        }
        if (!fill((int) bytes)) {
            throw cutShort();
        }
    }

    void skip(long bytes) throws IOException {
        if (bytes <= limit - at) {
            at += (int) bytes;
        } else {
            skipTo(position() + bytes);
        }
    }

    private void skipTo(long target) throws IOException {
        if (channel instanceof FileChannel seekable && target > bufferStart + limit + READ_AFTER_SEEK) {
            if (target > fileBytes) {
                throw cutShort();
            }
            seekable.position(target);
            bufferStart = target;
            at = limit = 0;
            // Large arrays often come in a row, with only a header to read of each.
            readAhead = READ_AFTER_SEEK;
            return;
        }
        while (target > bufferStart + limit) {
            at = limit;
            require(1);
        }
        at = (int) (target - bufferStart);
    }

    private boolean fill(int bytes) throws IOException {
        System.arraycopy(buffer, at, buffer, 0, limit - at);
        ByteBuffer room = ByteBuffer.wrap(buffer, 0, Math.min(BUFFER_BYTES, bytes + readAhead))
                .position(limit - at);
        bufferStart += at;
        at = 0;
        readAhead = Math.min(BUFFER_BYTES, readAhead * 2);
        boolean more = true;
        while (more && room.position() < bytes) {
            more = channel.read(room) >= 0;
        }
        limit = room.position();
        if (channel instanceof FileChannel) {
            progress.accept((double) bufferStart / fileBytes);
        }
        return more;
    }

    /** Steps over required bytes, and returns their index for the methods that end in {@code At}. */
    int take(int bytes) {
        at += bytes;
        return at - bytes;
    }

    /** Steps over the objects that start before a position and lie whole in the buffer. */
    void takeObjects(ObjectBatch batch, long stop) {
        at = batch.scan(this, at, (int) Math.min(limit, stop - bufferStart), limit);
    }

    int peek() {
        return u1At(at);
    }

    int u1() {
        return u1At(at++);
    }

    int u2() {
        return u1() << 8 | u1();
    }

    long u4() {
        return u4At(take(4));
    }

    long id() {
        return idAt(take(idBytes));
    }

    int u1At(int index) {
        return buffer[index] & 0xff;
    }

    long u4At(int index) {
        return (int) INTS.get(buffer, index) & 0xffff_ffffL;
    }

    long u8At(int index) {
        return (long) LONGS.get(buffer, index);
    }

    long idAt(int index) {
        return idBytes == 8 ? u8At(index) : u4At(index);
    }

    byte[] bytesAt(int index, int count) {
        return Arrays.copyOfRange(buffer, index, index + count);
    }

    DamagedDumpException damage(String cause) {
        return new DamagedDumpException("is damaged near byte " + position() + ": " + cause);
    }

    DamagedDumpException cutShort() {
        long bytes = channel instanceof FileChannel ? fileBytes : bufferStart + limit;
        return new DamagedDumpException("is cut short after " + bytes + " bytes");
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
