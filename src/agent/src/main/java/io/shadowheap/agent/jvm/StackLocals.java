package io.shadowheap.agent.jvm;

import io.shadowheap.events.StackFrame;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The objects in threads' local variables. Java shows a thread only its own, so each thread notes them now and then when
 * it is sampled, weakly, and a walk believes the notes of those frames that are still on its stack.
 */
public final class StackLocals {
    /** A frame, and what its variables held. */
    public record Frame(StackFrame place, List<WeakReference<Object>> locals) {}

    /** @param frames outermost first */
    private record Note(long threadId, long firstNanos, long nanos, List<Frame> frames) {}

    private static final int THREADS = 1024;
    private static final int OUTERMOST_FRAMES = 16;
    private static final int MAX_DEPTH = 256;
    private static final int LOCALS_PER_NOTE = 64;
    private static final long LONGEST_WAIT_NANOS = 2_000_000_000L;

    /** The share of time, over all threads, that may go to notes is one part in this many. */
    private static final int TIME_RATIO = 500;

    /** Lets a program's first moments take more than that. */
    private static final long CREDIT_NANOS = 10_000_000_000L;

    /** A note that takes longer was preempted. */
    private static final long DEAREST_NOTE_NANOS = 400_000;

    private final AtomicReferenceArray<@Nullable Note> notes = new AtomicReferenceArray<>(THREADS);
    private final StackWalker walker;
    private final Method localsOf;
    private volatile long paidUntilNanos = System.nanoTime() - CREDIT_NANOS;

    public StackLocals() {
        try {
            Class<?> liveFrame = Class.forName("java.lang.LiveStackFrame");
            Method create = liveFrame.getMethod("getStackWalker");
            localsOf = liveFrame.getMethod("getLocals");
            create.setAccessible(true);
            localsOf.setAccessible(true);
            walker = (StackWalker) create.invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Called by the application's threads. The longer a thread has lived, the less often it takes a note. */
    public void noteIfDue(long threadId) throws ReflectiveOperationException {
        long now = System.nanoTime();
        int slot = (int) threadId & (THREADS - 1);
        Note last = notes.get(slot);
        boolean known = last != null && last.threadId == threadId;
        long firstNanos = last != null && known ? last.firstNanos : now;
        if (now - paidUntilNanos < 0
                || (last != null && known && now - last.nanos < Math.min((now - firstNanos) / 4, LONGEST_WAIT_NANOS))
                || Thread.currentThread().getClass().getName().endsWith("VirtualThread")) {
            return;
        }
        notes.set(slot, new Note(threadId, firstNanos, now, ownFrames()));
        long costNanos = Math.min(System.nanoTime() - now, DEAREST_NOTE_NANOS);
        paidUntilNanos = Math.max(paidUntilNanos, now - CREDIT_NANOS) + costNanos * TIME_RATIO;
    }

    /** The noted frames that the thread has not left, as far as names tell; innermost first. */
    @SuppressWarnings("deprecation") // threadId() needs JDK 19
    public List<Frame> of(Thread thread) {
        Note note = notes.get((int) thread.getId() & (THREADS - 1));
        if (note == null || note.threadId != thread.getId() || note.frames.isEmpty()) {
            return List.of();
        }
        List<Frame> standing = new ArrayList<>();
        StackTraceElement[] stack = thread.getStackTrace();
        for (int i = stack.length - 1; i >= 0 && standing.size() < note.frames.size(); i--) {
            Frame next = note.frames.get(standing.size());
            if (stack[i].getMethodName().equals(next.place.method())
                    && stack[i].getClassName().equals(next.place.className())) {
                standing.add(next);
            }
        }
        Collections.reverse(standing);
        return standing;
    }

    private List<Frame> ownFrames() throws ReflectiveOperationException {
        List<StackWalker.StackFrame> stack = walker.walk(StackLocals::list);
        List<Frame> frames = new ArrayList<>();
        int room = stack.size() < MAX_DEPTH ? LOCALS_PER_NOTE : 0;
        for (int i = stack.size() - 1; i >= 0 && frames.size() < OUTERMOST_FRAMES && room > 0; i--) {
            StackWalker.StackFrame frame = stack.get(i);
            if (frame.getClassName().equals("java.lang.ShadowheapHooks")) {
                break;
            }
            // A pool's loop stays on the stack when its task is done, and would seem to hold that for as long as it
            // idles.
            if (frame.getClassName().startsWith("java.util.concurrent.")) {
                continue;
            }
            List<WeakReference<Object>> locals = new ArrayList<>();
            for (Object local : (Object[]) localsOf.invoke(frame)) {
                if (local != null && !local.getClass().getName().startsWith("java.lang.LiveStackFrame") && room-- > 0) {
                    locals.add(new WeakReference<>(local));
                }
            }
            if (!locals.isEmpty()) {
                frames.add(new Frame(new StackFrame(frame.getClassName(), frame.getMethodName(), 0), locals));
            }
        }
        return frames;
    }

    private static List<StackWalker.StackFrame> list(Stream<StackWalker.StackFrame> frames) {
        return frames.limit(MAX_DEPTH).toList();
    }
}
