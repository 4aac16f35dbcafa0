package io.shadowheap.events.frame;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * What a frame says of itself.
 *
 * <pre>
 * 0       4        8         9        25         33       37          41
 * | SHFR | CRC32C | version | run id | sequence | events | raw bytes | LZ4 block of events ...
 * </pre>
 *
 * Numbers are big-endian. The checksum covers all that follows it.
 *
 * @param sequence counts a run's frames from 0
 * @param rawBytes the size of the events before compression
 */
public record FrameHeader(UUID runId, long sequence, int events, int rawBytes) {
    /** The Kafka topic of frames. A record's key is its run id, as text. */
    public static final String TOPIC = "shadowheap-frames";

    public static final int VERSION = 1;

    /** Bounds what a frame can expand to. */
    public static final int MAX_RAW_BYTES = 8 << 20;

    static final int BYTES = 41;
    private static final Pattern RUN_ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final int MAGIC = 'S' << 24 | 'H' << 16 | 'F' << 8 | 'R';
    private static final int CHECKSUM_AT = 4;
    private static final int CHECKED_FROM = 8;

    /**
     * Reads the header and verifies the checksum.
     *
     * @throws CorruptFrameException if either is wrong
     */
    public static FrameHeader of(byte[] frame) {
        ByteBuffer in = ByteBuffer.wrap(frame);
        if (frame.length < BYTES || in.getInt() != MAGIC) {
            throw new CorruptFrameException("the record is not a shadowheap frame");
        }
        if (in.getInt() != checksum(frame)) {
            throw new CorruptFrameException("the frame's checksum does not match its content");
        }
        int version = Byte.toUnsignedInt(in.get());
        if (version != VERSION) {
            throw new CorruptFrameException(
                    "the frame has format version " + version + ", and this shadowheap reads version " + VERSION);
        }
        var header = new FrameHeader(new UUID(in.getLong(), in.getLong()), in.getLong(), in.getInt(), in.getInt());
        if (header.rawBytes < 0 || header.rawBytes > MAX_RAW_BYTES) {
            throw new CorruptFrameException("the frame expands past the limit of " + MAX_RAW_BYTES + " bytes");
        }
        return header;
    }

    public static Optional<UUID> parseRunId(@Nullable String text) {
        return text != null && RUN_ID.matcher(text).matches() ? Optional.of(UUID.fromString(text)) : Optional.empty();
    }

    /** Fills in the first {@link #BYTES} of a frame whose events are in place. */
    void writeTo(byte[] frame) {
        ByteBuffer out = ByteBuffer.wrap(frame)
                .putInt(MAGIC)
                .putInt(0)
                .put((byte) VERSION)
                .putLong(runId.getMostSignificantBits())
                .putLong(runId.getLeastSignificantBits())
                .putLong(sequence)
                .putInt(events)
                .putInt(rawBytes);
        out.putInt(CHECKSUM_AT, checksum(frame));
    }

    private static int checksum(byte[] frame) {
        var crc = new CRC32C();
        crc.update(frame, CHECKED_FROM, frame.length - CHECKED_FROM);
        return (int) crc.getValue();
    }
}
