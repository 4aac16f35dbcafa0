package io.shadowheap.formats.recording;

import io.shadowheap.formats.InputFile;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/**
 * The chunks of a recording, checked before the JDK's reader sees them. That reader waits for ever on a chunk that was
 * never finished, loops on some damage, and gives nothing of a chunk that is cut short.
 */
final class Chunks {
    /*
     * A chunk's header:
     *   0 magic    4 major, minor    8 size    16 last constant pool    24 last metadata
     *  32 start, in nanoseconds since the epoch    40 duration    48 ticks    64 state, 0 when finished
     * Events follow. Each starts with its size and type, as varints.
     */
    static final int HEADER_BYTES = 68;
    static final int START_NANOS = 32;
    private static final int MAGIC = 0x464c5200;
    private static final int SIZE = 8;
    private static final int LAST_POOL = 16;
    private static final int LAST_METADATA = 24;
    private static final int STATE = 64;
    private static final int METADATA_TYPE = 0;
    private static final int POOL_TYPE = 1;
    private static final int LONGEST_EVENT_HEAD = 5 * 9;

    /** What a chunk's header must say for the JDK to read the part of it that is there. */
    private record Mended(long start, long size, long lastPool, long lastMetadata) {}

    private final InputFile file;
    private final Long2LongOpenHashMap countByType = new Long2LongOpenHashMap();
    private final List<Mended> mended = new ArrayList<>();
    private final ByteBuffer window = ByteBuffer.allocate(1 << 18).limit(0);
    private long windowStart;
    private long readableBytes;
    private boolean whole;

    private Chunks(InputFile file) {
        this.file = file;
    }

    /** @param unpacked the file's content */
    static Chunks check(InputFile file, Path unpacked) throws IOException {
        var chunks = new Chunks(file);
        try (FileChannel channel = FileChannel.open(unpacked)) {
            boolean more = true;
            while (more && channel.size() - chunks.readableBytes >= HEADER_BYTES) {
                more = chunks.checkChunk(channel, chunks.readableBytes);
            }
            chunks.whole = chunks.mended.isEmpty() && chunks.readableBytes == channel.size();
        }
        if (chunks.readableBytes == 0) {
            throw file.refusal("the recording ends before the tables that describe its events, so nothing can be read");
        }
        return chunks;
    }

    static void checkVersion(InputFile file, ByteBuffer header) {
        int major = header.getShort(4);
        if (major != 1 && major != 2) {
            throw file.refusal("the recording has JFR format " + major + "." + header.getShort(6)
                    + (major == 0 ? ", from Oracle's JDK 7 or 8" : "") + "; only formats 1 and 2 can be read");
        }
    }

    boolean isWhole() {
        return whole;
    }

    long count(long typeId) {
        return countByType.get(typeId);
    }

    /** Makes a copy of the recording into one that the JDK can read. */
    void mend(Path copy) throws IOException {
        try (FileChannel channel = FileChannel.open(copy, StandardOpenOption.WRITE)) {
            channel.truncate(readableBytes);
            for (Mended chunk : mended) {
                ByteBuffer offsets = ByteBuffer.allocate(24)
                        .putLong(chunk.size)
                        .putLong(chunk.lastPool)
                        .putLong(chunk.lastMetadata);
                channel.write(offsets.flip(), chunk.start + SIZE);
                channel.write(ByteBuffer.allocate(1), chunk.start + STATE);
            }
        }
    }

    /** Returns whether another chunk can follow. */
    private boolean checkChunk(FileChannel channel, long start) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
        channel.read(header, start);
        if (header.getInt(0) != MAGIC) {
            return false;
        }
        checkVersion(file, header);
        long available = channel.size() - start;
        long declared = header.getLong(SIZE);
        boolean sized = declared > HEADER_BYTES && declared <= available;
        boolean finished = sized && header.get(STATE) == 0;
        long limit = sized ? declared : available;

        LongSet pools = new LongOpenHashSet();
        LongSet metadata = new LongOpenHashSet();
        var counts = new Long2LongOpenHashMap();
        long lastPool = 0;
        long lastMetadata = 0;
        long offset = HEADER_BYTES;
        while (offset < limit) {
            look(channel, start + offset);
            long size = varint();
            long type = varint();
            if (size < 2 || size > limit - offset) {
                if (finished) {
                    throw damage(start + offset, "an event has size " + size);
                }
                break;
            }
            if (type == POOL_TYPE) {
                checkLink(start, offset, pools);
                lastPool = offset;
            } else if (type == METADATA_TYPE) {
                metadata.add(offset);
                lastMetadata = offset;
            }
            counts.addTo(type, 1);
            offset += size;
        }
        if (finished
                && !(pools.contains(header.getLong(LAST_POOL)) && metadata.contains(header.getLong(LAST_METADATA)))) {
            throw damage(start, "a chunk's header does not point at its tables");
        }
        if (lastPool == 0 || lastMetadata == 0) {
            return false;
        }
        if (!finished) {
            mended.add(new Mended(start, offset, lastPool, lastMetadata));
        }
        counts.forEach((type, count) -> countByType.addTo(type, count));
        readableBytes = start + offset;
        return sized && offset == limit;
    }

    /** Constant pools form a chain, which must lead backwards to end. */
    private void checkLink(long chunkStart, long offset, LongSet earlierPools) {
        varint();
        varint();
        long toPrevious = varint();
        if (toPrevious != 0 && !earlierPools.contains(offset + toPrevious)) {
            throw damage(chunkStart + offset, "the chain of constant pools is broken");
        }
        earlierPools.add(offset);
    }

    private void look(FileChannel channel, long position) throws IOException {
        if (position < windowStart || position + LONGEST_EVENT_HEAD > windowStart + window.limit()) {
            windowStart = position;
            channel.read(window.clear(), position);
            window.flip();
        }
        window.position((int) (position - windowStart));
    }

    /** Seven bits in each of up to eight bytes, then eight in a ninth. -1 at the end of the file. */
    private long varint() {
        long value = 0;
        for (int shift = 0; window.hasRemaining(); shift += 7) {
            long next = window.get() & 0xff;
            if (next < 0x80 || shift == 56) {
                return value | next << shift;
            }
            value |= (next & 0x7f) << shift;
        }
        return -1;
    }

    private RuntimeException damage(long offset, String cause) {
        return file.refusal("the recording is damaged at byte " + offset + ": " + cause);
    }
}
