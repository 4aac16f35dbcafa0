package io.shadowheap.events.frame;

import java.nio.charset.StandardCharsets;

/** Reads what {@link ByteOutput} wrote, and refuses to run past its end. */
final class ByteInput {
    private byte[] bytes = new byte[0];
    private int position;
    private int limit;

    /** Starts over, and returns the array whose first {@code size} bytes the caller is to fill. */
    byte[] refill(int size) {
        if (bytes.length < size) {
            bytes = new byte[size];
        }
        position = 0;
        limit = size;
        return bytes;
    }

    boolean hasMore() {
        return position < limit;
    }

    long unsigned() {
        byte first = next();
        return first >= 0 ? first : continued(first & 0x7F);
    }

    private long continued(long value) {
        for (int shift = 7; shift < Long.SIZE; shift += 7) {
            byte part = next();
            value |= (part & 0x7FL) << shift;
            if (part >= 0) {
                return value;
            }
        }
        throw new CorruptFrameException("the frame holds a number longer than 64 bits");
    }

    private byte next() {
        if (position >= limit) {
            throw new CorruptFrameException("the frame ends in the middle of an event");
        }
        return bytes[position++];
    }

    long signed() {
        return unzigzag(unsigned());
    }

    static long unzigzag(long value) {
        return (value >>> 1) ^ -(value & 1);
    }

    int integer() {
        return narrow(unsigned());
    }

    static int narrow(long value) {
        if ((int) value != value) {
            throw new CorruptFrameException("the frame holds " + value + " where a 32-bit number belongs");
        }
        return (int) value;
    }

    /** A number in {@code [0, bound)}. */
    int below(int bound, String what) {
        long value = unsigned();
        if (value < 0 || value >= bound) {
            throw new CorruptFrameException("the frame holds an impossible " + what + ": " + value);
        }
        return (int) value;
    }

    /** The number of things that follow, each of at least one byte. */
    int length() {
        return below(limit - position, "length");
    }

    String text() {
        int length = length();
        if (length > limit - position) {
            throw new CorruptFrameException("the frame ends in the middle of a name");
        }
        position += length;
        return new String(bytes, position - length, length, StandardCharsets.UTF_8);
    }
}
