package io.shadowheap.events.frame;

import java.util.Arrays;

/** A public record as bytes, encoded as record events are in a frame. */
public final class RecordBytes {
    private static final ClassValue<ValueCodec> CODECS = new ClassValue<>() {
        @Override
        protected ValueCodec computeValue(Class<?> type) {
            return ValueCodec.of(type);
        }
    };

    private final ByteOutput out = new ByteOutput();
    private final ByteInput in = new ByteInput();

    public byte[] encode(Record value) {
        out.truncate(0);
        CODECS.get(value.getClass()).writer().accept(out, value);
        return Arrays.copyOf(out.array(), out.size());
    }

    public <T extends Record> T decode(byte[] bytes, Class<T> type) {
        System.arraycopy(bytes, 0, in.refill(bytes.length), 0, bytes.length);
        return type.cast(CODECS.get(type).reader().apply(in));
    }
}
