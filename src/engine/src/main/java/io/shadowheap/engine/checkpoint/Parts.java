package io.shadowheap.engine.checkpoint;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;

/**
 * A checkpoint is a series of parts.
 *
 * <pre>
 * 0        4         8        12          16
 * | CRC32C | version | number | raw bytes | LZ4 block ...
 * </pre>
 *
 * The checksum covers the rest of the part and the checksum of the part before, so parts cannot be lost, or mixed with
 * those of another checkpoint.
 */
final class Parts {
    static final int MAX_RAW_BYTES = 1 << 20;

    /** Goes up whenever any {@code transfer} method changes. */
    private static final int VERSION = 1;

    private static final int HEADER_BYTES = 16;
    private static final LZ4Factory LZ4 = LZ4Factory.fastestInstance();

    private int number;
    private int lastChecksum;

    byte[] pack(byte[] raw, int length) {
        LZ4Compressor compressor = LZ4.fastCompressor();
        byte[] room = new byte[HEADER_BYTES + compressor.maxCompressedLength(length)];
        byte[] part = Arrays.copyOf(room, HEADER_BYTES + compressor.compress(raw, 0, length, room, HEADER_BYTES));
        ByteBuffer header =
                ByteBuffer.wrap(part).putInt(0).putInt(VERSION).putInt(number++).putInt(length);
        header.putInt(0, chain(part));
        return part;
    }

    /** Returns how many raw bytes the part held. */
    int unpack(byte[] part, byte[] raw) {
        ByteBuffer header = ByteBuffer.wrap(part);
        if (part.length < HEADER_BYTES || header.getInt() != chain(part)) {
            throw new DamagedCheckpointException("part " + number + " of the checkpoint fails its checksum");
        }
        int version = header.getInt();
        if (version != VERSION) {
            throw new DamagedCheckpointException(
                    "the checkpoint has format version " + version + ", and this shadowheap reads version " + VERSION);
        }
        number++;
        return LZ4.safeDecompressor().decompress(part, HEADER_BYTES, part.length - HEADER_BYTES, raw, 0);
    }

    private int chain(byte[] part) {
        var crc = new CRC32C();
        crc.update(ByteBuffer.allocate(Integer.BYTES).putInt(0, lastChecksum));
        crc.update(part, Integer.BYTES, part.length - Integer.BYTES);
        lastChecksum = (int) crc.getValue();
        return lastChecksum;
    }
}
