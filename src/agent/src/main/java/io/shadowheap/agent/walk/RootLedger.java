package io.shadowheap.agent.walk;

import io.shadowheap.events.EventSink;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.StackFrame;
import io.shadowheap.events.ThreadDefined;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sends the roots and threads that differ from the last walk's. Each goes by the id of its object. */
final class RootLedger {
    private record Told(RootKind kind, int threadId, int frame) {}

    private static final Told SYSTEM_CLASS = new Told(RootKind.SYSTEM_CLASS, EventSink.UNKNOWN, -1);
    private static final int MAX_NAME_LENGTH = 256;

    private final boolean redactThreads;
    private Map<Integer, Told> lastRoots = new HashMap<>();
    private Map<Integer, Told> roots = new HashMap<>();
    private Map<Integer, ThreadDefined> lastThreads = new HashMap<>();
    private Map<Integer, ThreadDefined> threads = new HashMap<>();

    RootLedger(boolean redactThreads) {
        this.redactThreads = redactThreads;
    }

    @SuppressWarnings("deprecation") // threadId() needs JDK 19
    void thread(int id, Thread thread, List<StackFrame> stack) {
        String name = redactThreads ? "thread-" + thread.getId() : thread.getName();
        threads.put(
                id,
                new ThreadDefined(id, name.substring(0, Math.min(name.length(), MAX_NAME_LENGTH)), id, stack, false));
    }

    void root(int id, RootKind kind, int threadId, int frame) {
        roots.put(id, kind == RootKind.SYSTEM_CLASS ? SYSTEM_CLASS : new Told(kind, threadId, frame));
    }

    void sendChanges(EventSink sink) {
        threads.forEach((id, thread) -> {
            if (!thread.equals(lastThreads.get(id))) {
                sink.event(thread);
            }
        });
        roots.forEach((id, root) -> {
            if (!root.equals(lastRoots.remove(id))) {
                sink.root(id, root.kind, id, root.threadId, root.frame);
            }
        });
        lastRoots.forEach((id, root) -> sink.root(id, root.kind, EventSink.NULL, EventSink.UNKNOWN, -1));
        lastRoots = roots;
        lastThreads = threads;
        roots = new HashMap<>();
        threads = new HashMap<>();
    }

    void clear() {
        lastRoots.clear();
        roots.clear();
        lastThreads.clear();
        threads.clear();
    }
}
