package io.shadowheap.formats.hprof;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shadowheap.events.StackFrame;
import io.shadowheap.jfr.ClassNames;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables outside a dump's heap: the names of classes, fields and methods, and the threads' stacks. */
final class Symbols {
    private static final int LONGEST_SYMBOL = 65_535;

    private record Frame(long method, long classSerial, int line) {}

    private final Long2ObjectOpenHashMap<byte[]> bytesBySymbol = new Long2ObjectOpenHashMap<>(1 << 16);
    private final Long2LongOpenHashMap nameByClassAddress = new Long2LongOpenHashMap();
    private final Long2LongOpenHashMap nameByClassSerial = new Long2LongOpenHashMap();
    private final Long2LongOpenHashMap nameByThreadSerial = new Long2LongOpenHashMap();
    private final Long2ObjectOpenHashMap<Frame> frames = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectOpenHashMap<long[]> framesByTrace = new Long2ObjectOpenHashMap<>();

    /** Takes in a record from outside the heap, if it is one of the tables'. */
    void read(int tag, long length, DumpInput in) throws IOException {
        int idBytes = in.idBytes();
        switch (tag) {
            case Records.SYMBOL -> {
                if (length > idBytes + LONGEST_SYMBOL) {
                    throw in.damage("a name claims " + length + " bytes");
                }
                require(in, length, idBytes);
                int bytes = (int) length - idBytes;
                bytesBySymbol.put(in.id(), in.bytesAt(in.take(bytes), bytes));
            }
            case Records.CLASS_NAME -> {
                require(in, length, 2 * idBytes + 8);
                long serial = in.u4();
                long address = in.id();
                in.take(4);
                long name = in.id();
                nameByClassAddress.put(address, name);
                nameByClassSerial.put(serial, name);
            }
            case Records.FRAME -> {
                require(in, length, 4 * idBytes + 8);
                long id = in.id();
                long method = in.id();
                in.take(2 * idBytes);
                frames.put(id, new Frame(method, in.u4(), (int) in.u4()));
            }
            case Records.TRACE -> {
                // Of a runaway recursion, the innermost frames.
                long kept = Math.min(length, DumpInput.BUFFER_BYTES);
                require(in, kept, 12);
                long serial = in.u4();
                in.take(8);
                long[] ids = new long[(int) (kept - 12) / idBytes];
                for (int i = 0; i < ids.length; i++) {
                    ids[i] = in.id();
                }
                framesByTrace.put(serial, ids);
            }
            case Records.THREAD_START -> {
                require(in, length, 2 * idBytes + 8);
                long serial = in.u4();
                in.take(idBytes + 4);
                nameByThreadSerial.put(serial, in.id());
            }
            default -> {}
        }
    }

    private static void require(DumpInput in, long length, int least) throws IOException {
        if (length < least) {
            throw in.damage("a record of " + length + " bytes is too short for its kind");
        }
        in.require(length);
    }

    String text(long symbol) {
        byte[] bytes = bytesBySymbol.get(symbol);
        return bytes == null ? "<unknown>" : new String(bytes, UTF_8);
    }

    String className(long address) {
        return ClassNames.of(text(nameByClassAddress.get(address)));
    }

    /** Only the old profiling agent lists its threads' names. */
    @Nullable
    String threadName(long serial) {
        return nameByThreadSerial.containsKey(serial) ? text(nameByThreadSerial.get(serial)) : null;
    }

    List<StackFrame> stack(long traceSerial) {
        List<StackFrame> stack = new ArrayList<>();
        for (long id : framesByTrace.getOrDefault(traceSerial, new long[0])) {
            Frame frame = frames.getOrDefault(id, new Frame(0, 0, 0));
            String className = ClassNames.of(text(nameByClassSerial.get(frame.classSerial)));
            stack.add(new StackFrame(className, text(frame.method), Math.max(0, frame.line)));
        }
        return stack;
    }
}
