package io.shadowheap.events.generate;

import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.ClassDefined.Kind;
import io.shadowheap.events.Event;
import io.shadowheap.events.EventSink;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import io.shadowheap.events.SiteDefined;
import io.shadowheap.events.StackFrame;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * The exact stream of a server with a cache. Each request allocates objects that die with it, and some replace an entry of
 * the cache or its value. The live set stays the same size, while old objects die and old ones point to young ones. The heap
 * is about three times the live set and the pause goal is short, so every kind of concurrent work comes up.
 */
public final class ExactStreamGenerator {
    public static final int EVENTS_PER_MICRO = 10;

    private static final int TABLE = 1;
    private static final int ENTRY = 2;
    private static final int KEY = 3;
    private static final int VALUE = 4;
    private static final int REQUEST = 5;
    private static final int BUFFER = 6;

    private static final int ENTRY_BYTES = 32;
    private static final int KEY_BYTES = 24;
    private static final int VALUE_BYTES = 200;
    private static final int REQUEST_BYTES = 48;
    private static final int BUFFER_BYTES = 256;

    // Ids come back once their objects are unreachable, as addresses would.
    private static final long TABLE_ID = 1;
    private static final long REQUEST_ID = 2;
    private static final long FIRST_BUFFER_ID = 3;
    private static final int BUFFERS = 3;
    private static final long FIRST_ENTRY_ID = FIRST_BUFFER_ID + BUFFERS;

    private static final long TABLE_ROOT = 1;
    private static final long REQUEST_ROOT = 2;
    private static final int PERCENT_REPLACING_ENTRY = 10;
    private static final int PERCENT_REPLACING_VALUE = 10;
    private static final int EVENTS_PER_TICK = 1000;
    private static final long MIN_HEAP_BYTES = 16 << 20;
    private static final double PAUSE_GOAL_MILLIS = 5;

    private final long seed;
    private final int entries;

    /** @param entries of the cache, each of three objects */
    public ExactStreamGenerator(long seed, int entries) {
        this.seed = seed;
        this.entries = entries;
    }

    /** What is reachable when the run ends. */
    public long liveObjects() {
        return 1 + 3L * entries;
    }

    public long liveBytes() {
        return tableBytes() + (long) entries * (ENTRY_BYTES + KEY_BYTES + VALUE_BYTES);
    }

    /** Sends a whole run of at least so many events, ten to a microsecond, and returns how many it sent. */
    public long emit(String runName, long events, EventSink sink) {
        var run = new Run(sink);
        run.begin(runName);
        while (run.sent < events) {
            run.serveRequest();
        }
        run.send(new RunEnded());
        return run.sent;
    }

    private long tableBytes() {
        return 16 + 8 * ((entries + 1L) / 2);
    }

    private final class Run {
        private final EventSink sink;
        private final SplittableRandom random = new SplittableRandom(seed);
        private long sent;
        private long nextTick;

        Run(EventSink sink) {
            this.sink = sink;
        }

        void begin(String name) {
            send(new RunStarted(name, RunStarted.Source.EXACT, Map.of(), null));
            long heap = Math.max(MIN_HEAP_BYTES, 3 * liveBytes());
            send(new JvmDescribed(null, null, null, heap, null, PAUSE_GOAL_MILLIS, null, null, List.of()));
            define(ClassDefined.of(TABLE, "example.Entry[]", Kind.ARRAY), "example.Cache", "<init>");
            define(ClassDefined.of(ENTRY, "example.Entry", Kind.INSTANCE, "key", "value"), "example.Cache", "put");
            define(ClassDefined.of(KEY, "example.Key", Kind.INSTANCE), "example.Cache", "put");
            define(ClassDefined.of(VALUE, "example.Value", Kind.INSTANCE), "example.Cache", "load");
            define(
                    ClassDefined.of(REQUEST, "example.Request", Kind.INSTANCE, "head", "body", "reply"),
                    "example.Server",
                    "accept");
            define(ClassDefined.of(BUFFER, "byte[]", Kind.INSTANCE), "example.Server", "read");
            allocate(TABLE_ID, TABLE, tableBytes(), entries);
            root(TABLE_ROOT, RootKind.CLASS_LOADER, TABLE_ID);
            for (int index = 0; index < entries; index++) {
                putEntry(index);
            }
        }

        void serveRequest() {
            allocate(REQUEST_ID, REQUEST, REQUEST_BYTES, BUFFERS);
            root(REQUEST_ROOT, RootKind.THREAD_STACK, REQUEST_ID);
            for (int slot = 0; slot < BUFFERS; slot++) {
                allocate(FIRST_BUFFER_ID + slot, BUFFER, BUFFER_BYTES, 0);
                store(REQUEST_ID, slot, FIRST_BUFFER_ID + slot);
            }
            int percent = random.nextInt(100);
            if (percent < PERCENT_REPLACING_ENTRY) {
                int index = random.nextInt(entries);
                store(TABLE_ID, index, EventSink.NULL);
                putEntry(index);
            } else if (percent < PERCENT_REPLACING_ENTRY + PERCENT_REPLACING_VALUE) {
                long entry = entryId(random.nextInt(entries));
                store(entry, 1, EventSink.NULL);
                putValue(entry);
            }
            root(REQUEST_ROOT, RootKind.THREAD_STACK, EventSink.NULL);
            if (sent >= nextTick) {
                nextTick = sent + EVENTS_PER_TICK;
                sink.clock(sent++ / EVENTS_PER_MICRO);
            }
        }

        private void putEntry(int index) {
            long entry = entryId(index);
            allocate(entry, ENTRY, ENTRY_BYTES, 2);
            store(TABLE_ID, index, entry);
            allocate(entry + 1, KEY, KEY_BYTES, 0);
            store(entry, 0, entry + 1);
            putValue(entry);
        }

        private void putValue(long entry) {
            allocate(entry + 2, VALUE, VALUE_BYTES, 0);
            store(entry, 1, entry + 2);
        }

        private long entryId(int index) {
            return FIRST_ENTRY_ID + 3L * index;
        }

        /** Each class has one site, with the same id. */
        private void define(ClassDefined type, String allocatingClass, String method) {
            send(type);
            send(new SiteDefined(type.id(), List.of(new StackFrame(allocatingClass, method, 10 * type.id()))));
        }

        private void allocate(long id, int classId, long bytes, int slots) {
            sink.allocated(id, classId, classId, bytes, slots);
            sent++;
        }

        private void store(long holder, int slot, long target) {
            sink.stored(holder, slot, target);
            sent++;
        }

        private void root(long rootId, RootKind kind, long target) {
            sink.root(rootId, kind, target, EventSink.UNKNOWN, -1);
            sent++;
        }

        void send(Event event) {
            sink.event(event);
            sent++;
        }
    }
}
