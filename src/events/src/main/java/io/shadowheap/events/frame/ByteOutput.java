package io.shadowheap.events.frame;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing buffer of variable-length integers: seven bits a byte, low bits first. */
final class ByteOutput {
    private static final int MAX_VARINT_BYTES = 10;

    private byte[] bytes = new byte[4096];
    private int size;

    void unsigned(long value) {
        reserve(MAX_VARINT_BYTES);
        byte[] out = bytes;
        int at = size;
        while ((value & ~0x7FL) != 0) {
            out[at++] = (byte) (value | 0x80);
            value >>>= 7;
        }
        out[at++] = (byte) value;
        size = at;
    }

    void signed(long value) {
        unsigned(zigzag(value));
    }

    /** Maps 0, -1, 1, -2 … to 0, 1, 2, 3 …, so that small distances stay short in both directions. */
    static long zigzag(long value) {
        return (value << 1) ^ (value >> 63);
    }

    void text(String value) {
        byte[] utf8 = value.getBytes(StandardCharsets.UTF_8);
        unsigned(utf8.length);
        reserve(utf8.length);
        System.arraycopy(utf8, 0, bytes, size, utf8.length);
        size += utf8.length;
    }

    byte[] array() {
        return bytes;
    }

    int size() {
        return size;
    }

    void truncate(int newSize) {
        size = newSize;
    }

    private void reserve(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more, size + size / 2));
        }
    }
}
