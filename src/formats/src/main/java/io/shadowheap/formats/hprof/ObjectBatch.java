package io.shadowheap.formats.hprof;

/**
 * The heads of some objects that follow one another in a dump. Their bodies stay in the input's buffer until it moves.
 *
 * <p>Objects are taken in batches so that each stage is one small loop with no rare paths. A dump is read in a JVM's
 * first seconds, and the compiler spent longer on one large loop, again after each surprise, than the reading took.
 */
final class ObjectBatch {
    static final int CAPACITY = 512;
    static final int INSTANCE = 0x21;
    static final int OBJECT_ARRAY = 0x22;
    static final int PRIMITIVE_ARRAY = 0x23;
    /** In place of a body that is too large for the buffer. The batch then has that one object. */
    static final int NOT_BUFFERED = -1;

    /*
     * instance:         | tag | id | 4 | class | 4: bytes  | fields   |
     * object array:     | tag | id | 4 | 4: length | class | elements |
     * primitive array:  | tag | id | 4 | 4: length | 1: type | elements |
     */
    final byte[] tags = new byte[CAPACITY];
    final long[] addresses = new long[CAPACITY];
    /** A class's address, or the code of a primitive array's element type. */
    final long[] types = new long[CAPACITY];
    /** An instance's bytes, or an array's elements; negative if the dump claims too many. */
    final int[] lengths = new int[CAPACITY];

    final int[] bodies = new int[CAPACITY];
    int count;
    /** The index after the last record that {@link #scan} looked at, which may lie far beyond the buffer. */
    long lastEnd;

    static boolean isObject(int tag) {
        return tag >= INSTANCE && tag <= PRIMITIVE_ARRAY;
    }

    static int headBytes(int tag, int idBytes) {
        return tag == PRIMITIVE_ARRAY ? idBytes + 10 : 2 * idBytes + 9;
    }

    /**
     * Takes the objects that start in {@code [at, stop)} and end by {@code limit}, and returns the index after them. The
     * head of one that does not end in time is left at {@code count}.
     */
    int scan(DumpInput in, int at, int stop, int limit) {
        int idBytes = in.idBytes();
        int taken = 0;
        long end = at;
        while (at < stop && taken < CAPACITY) {
            int tag = in.u1At(at);
            int rest = at + idBytes + 5;
            int body = rest + idBytes + 4;
            long length = in.u4At(tag == INSTANCE ? rest + idBytes : rest);
            long type;
            if (tag == INSTANCE) {
                type = in.idAt(rest);
                end = body + length;
            } else if (tag == PRIMITIVE_ARRAY) {
                type = in.u1At(rest + 4);
                body = rest + 5;
                end = body + length * ValueType.primitiveBytes((int) type);
            } else if (tag == OBJECT_ARRAY) {
                type = in.idAt(rest + 4);
                end = body + length * idBytes;
            } else {
                break;
            }
            tags[taken] = (byte) tag;
            addresses[taken] = in.idAt(at + 1);
            types[taken] = type;
            lengths[taken] = (int) length;
            bodies[taken] = body;
            if (end > limit) {
                break;
            }
            at = (int) end;
            taken++;
        }
        count = taken;
        lastEnd = end;
        return at;
    }
}
