package io.shadowheap.formats.hprof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Writes a small dump in code, as one heap segment. All fields are references. */
public final class TestDump {
    public static final long OBJECT = 0x1000;
    public static final long NODE = 0x1100;
    public static final long NODE_ARRAY = 0x1200;

    private final int idBytes;
    private final ByteArrayOutputStream tables = new ByteArrayOutputStream();
    private final ByteArrayOutputStream heap = new ByteArrayOutputStream();
    private long lastSymbol;

    private record Id(long value) {}

    TestDump(int idBytes) {
        this.idBytes = idBytes;
        type(OBJECT, "java/lang/Object", 0);
        type(NODE, "app/Node", OBJECT, "next");
        type(NODE_ARRAY, "[Lapp/Node;", OBJECT);
    }

    /** A rooted array that holds a chain of two nodes, and one node that nothing holds. */
    public static TestDump example(int idBytes) {
        return new TestDump(idBytes)
                .array(0x2000, 0x2100, 0)
                .node(0x2100, 0x2200)
                .node(0x2200, 0)
                .node(0x2300, 0x2100)
                .bytes(0x2400, 5, 5)
                .root(0x01, 0x2000, new Id(7));
    }

    private void type(long address, String name, long superclass, String... fields) {
        tables.writeBytes(record(0x02, pack((int) address, new Id(address), 0, symbol(name))));
        Id none = new Id(0);
        heap.writeBytes(pack((byte) 0x20, new Id(address), 0, new Id(superclass), none, none, none, none, none, 0));
        heap.writeBytes(pack((short) 0, (short) 0, (short) fields.length));
        for (String field : fields) {
            heap.writeBytes(pack(symbol(field), (byte) 2));
        }
    }

    private Id symbol(String text) {
        tables.writeBytes(record(0x01, pack(new Id(++lastSymbol), text.getBytes(UTF_8))));
        return new Id(lastSymbol);
    }

    TestDump node(long address, long next) {
        return instance(address, NODE, next);
    }

    TestDump instance(long address, long type, long next) {
        heap.writeBytes(pack((byte) 0x21, new Id(address), 0, new Id(type), idBytes, new Id(next)));
        return this;
    }

    TestDump array(long address, long... elements) {
        heap.writeBytes(pack((byte) 0x22, new Id(address), 0, elements.length, new Id(NODE_ARRAY)));
        Arrays.stream(elements).forEach(element -> heap.writeBytes(pack(new Id(element))));
        return this;
    }

    TestDump bytes(long address, int claimedLength, int writtenLength) {
        heap.writeBytes(pack((byte) 0x23, new Id(address), 0, claimedLength, (byte) 8, new byte[writtenLength]));
        return this;
    }

    TestDump root(int tag, long address, Object... rest) {
        heap.writeBytes(pack((byte) tag, new Id(address), pack(rest)));
        return this;
    }

    public byte[] toBytes() {
        return pack(upToHeapEnd(heap.size()), endMark());
    }

    /** @param segmentBytes what the segment's header claims */
    byte[] upToHeapEnd(long segmentBytes) {
        return pack(
                "JAVA PROFILE 1.0.2\0".getBytes(UTF_8),
                idBytes,
                0,
                0,
                tables.toByteArray(),
                (byte) 0x1c,
                0,
                (int) segmentBytes,
                heap.toByteArray());
    }

    int heapBytes() {
        return heap.size();
    }

    byte[] endMark() {
        return record(0x2c, new byte[0]);
    }

    private byte[] record(int tag, byte[] body) {
        return pack((byte) tag, 0, body.length, body);
    }

    byte[] pack(Object... parts) {
        var out = new ByteArrayOutputStream();
        for (Object part : parts) {
            if (part instanceof byte[] bytes) {
                out.writeBytes(bytes);
            } else {
                int width = part instanceof Id ? idBytes : part instanceof Integer ? 4 : part instanceof Short ? 2 : 1;
                long value = part instanceof Id id ? id.value : ((Number) part).longValue();
                out.write(ByteBuffer.allocate(8).putLong(value).array(), 8 - width, width);
            }
        }
        return out.toByteArray();
    }
}
