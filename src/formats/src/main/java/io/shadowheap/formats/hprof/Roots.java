package io.shadowheap.formats.hprof;

import io.shadowheap.events.EventSink;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.StackFrame;
import io.shadowheap.events.ThreadDefined;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A dump's roots, and the threads that hold them. */
final class Roots {
    private static final int JNI_GLOBAL = 0x01;
    private static final int JNI_LOCAL = 0x02;
    private static final int JAVA_FRAME = 0x03;
    private static final int NATIVE_STACK = 0x04;
    private static final int STICKY_CLASS = 0x05;
    private static final int THREAD_BLOCK = 0x06;
    private static final int MONITOR = 0x07;
    private static final int THREAD = 0x08;
    private static final int UNKNOWN = 0xff;
    private static final long NO_THREAD = -1;

    private record Root(RootKind kind, long address, long threadSerial, int frame) {}

    private record DumpThread(long serial, long address, long traceSerial) {}

    private record Defined(int id, int depth) {}

    private final List<Root> roots = new ArrayList<>();
    private final List<DumpThread> threads = new ArrayList<>();

    /** -1 for a tag that is no root's. */
    static int bytesAfterAddress(int tag, int idBytes) {
        return switch (tag) {
            case UNKNOWN, STICKY_CLASS, MONITOR -> 0;
            case NATIVE_STACK, THREAD_BLOCK -> 4;
            case JNI_LOCAL, JAVA_FRAME, THREAD -> 8;
            case JNI_GLOBAL -> idBytes;
            default -> -1;
        };
    }

    void read(int tag, long address, DumpInput in) {
        roots.add(
                switch (tag) {
                    case JNI_LOCAL, JAVA_FRAME -> new Root(RootKind.THREAD_STACK, address, in.u4(), (int) in.u4());
                    case NATIVE_STACK, THREAD_BLOCK -> new Root(RootKind.THREAD_STACK, address, in.u4(), -1);
                    case THREAD -> {
                        var thread = new DumpThread(in.u4(), address, in.u4());
                        threads.add(thread);
                        yield new Root(RootKind.THREAD_STACK, address, thread.serial, -1);
                    }
                    case JNI_GLOBAL -> new Root(RootKind.JNI_GLOBAL, address, NO_THREAD, -1);
                    case STICKY_CLASS -> new Root(RootKind.SYSTEM_CLASS, address, NO_THREAD, -1);
                    case MONITOR -> new Root(RootKind.MONITOR, address, NO_THREAD, -1);
                    default -> new Root(RootKind.UNKNOWN, address, NO_THREAD, -1);
                });
    }

    int count() {
        return roots.size();
    }

    long[] threadAddresses() {
        return threads.stream().mapToLong(DumpThread::address).toArray();
    }

    void send(Census census, EventSink sink) {
        var threadsBySerial = new Long2ObjectOpenHashMap<Defined>();
        threadsBySerial.defaultReturnValue(new Defined(EventSink.UNKNOWN, 0));
        int threadId = 0;
        for (DumpThread thread : threads) {
            List<StackFrame> stack = census.symbols.stack(thread.traceSerial);
            String name = Objects.requireNonNullElse(
                    census.symbols.threadName(thread.serial), census.threadNames.of(thread.address));
            sink.event(new ThreadDefined(
                    ++threadId,
                    name.isEmpty() ? "thread " + thread.serial : name,
                    census.index.idAt(thread.address),
                    stack,
                    ranOutOfMemory(stack)));
            threadsBySerial.put(thread.serial, new Defined(threadId, stack.size()));
        }

        long rootId = 0;
        var rootedClasses = new LongOpenHashSet();
        for (Root root : roots) {
            int targetId = census.index.idAt(root.address);
            if (targetId != EventSink.NULL) {
                Defined thread = threadsBySerial.get(root.threadSerial);
                int frame = root.frame >= 0 && root.frame < thread.depth ? root.frame : -1;
                sink.root(++rootId, root.kind, targetId, thread.id, frame);
            }
            if (root.kind == RootKind.SYSTEM_CLASS) {
                rootedClasses.add(root.address);
            }
        }
        // The JVM also holds the boot loader's array classes and hidden classes, but lists no roots for them.
        for (DumpClass type : census.classes.recorded()) {
            if (type.loaderAddress() == 0 && !rootedClasses.contains(type.address)) {
                sink.root(++rootId, RootKind.SYSTEM_CLASS, census.index.idAt(type.address), EventSink.UNKNOWN, -1);
            }
        }
    }

    /** HotSpot marks that thread by putting the error's constructor on top of its stack. */
    private static boolean ranOutOfMemory(List<StackFrame> stack) {
        return !stack.isEmpty()
                && stack.get(0).className().equals("java.lang.OutOfMemoryError")
                && stack.get(0).method().equals("<init>");
    }
}
