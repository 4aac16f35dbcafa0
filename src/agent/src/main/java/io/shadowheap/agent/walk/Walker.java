package io.shadowheap.agent.walk;

import io.shadowheap.agent.jvm.HostJvm;
import io.shadowheap.agent.jvm.StackLocals;
import io.shadowheap.agent.send.Catalog;
import io.shadowheap.agent.send.Outbox;
import io.shadowheap.events.Notice;
import io.shadowheap.events.WalkEnded;
import io.shadowheap.events.WalkStarted;
import java.lang.instrument.Instrumentation;
import java.lang.ref.SoftReference;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Begins, advances and abandons walks. {@link Tracer} and {@link Identities} explain how one works. */
public final class Walker {
    /** The heap cannot be walked. The message is a sentence's end that says why. */
    public static final class OutOfRoom extends RuntimeException {
        private static final long serialVersionUID = 1;

        OutOfRoom(String reason) {
            super(reason);
        }
    }

    enum Progress {
        GOING,
        ENDED,
        ABANDONED
    }

    /** An entry takes 12 or 16 bytes of the heap. */
    private static final int MAX_STACK = 1 << 20;

    private static final int SMALLEST_OBJECT_BYTES = 8;

    private final Instrumentation instrumentation;
    private final HostJvm jvm;
    private final Outbox outbox;
    private final Catalog catalog;
    private final StackLocals locals;
    private final WalkListener listener;
    private final RootLedger roots;
    private @Nullable KnownHeap heap;

    /** Soft between slices: the walk's stack holds objects that may be garbage, and the JVM may need their room. */
    private @Nullable SoftReference<Walk> current;

    private boolean needsBaseline = true;
    private boolean toldOfOverflow;
    private int baseline;
    private long objects;
    private long walks;
    private long ownBytes;

    public Walker(
            Instrumentation instrumentation,
            HostJvm jvm,
            Outbox outbox,
            Catalog catalog,
            StackLocals locals,
            WalkListener listener,
            boolean redactThreads) {
        this.instrumentation = instrumentation;
        this.jvm = jvm;
        this.outbox = outbox;
        this.catalog = catalog;
        this.locals = locals;
        this.listener = listener;
        this.roots = new RootLedger(redactThreads);
    }

    WalkListener listener() {
        return listener;
    }

    boolean isWalking() {
        return current != null;
    }

    long offHeapBytes() {
        return heap == null ? 0 : heap.memory.usedBytes();
    }

    void begin(long capBytes) {
        if (heap == null) {
            heap = new KnownHeap(new Layouts(new ReferenceFields(instrumentation), catalog));
        }
        heap.memory.cap(capBytes);
        outbox.sink().event(new WalkStarted(needsBaseline));
        if (needsBaseline) {
            needsBaseline = false;
            baseline++;
            // What an unfinished walk defined may be lost with it.
            catalog.forgetDefinitions();
        }
        listener.walkBegins();
        var referents = new Referents(Objects.requireNonNullElse(listener.usedAfterCollectionBytes(), 0L));
        // No more than a fiftieth of a small heap.
        int maxStack = (int)
                Long.highestOneBit(Math.min(MAX_STACK, Runtime.getRuntime().maxMemory() / 600));
        var tracer = new Tracer(heap, jvm, referents, instrumentation::getObjectSize, maxStack, outbox.sink());
        // The agent grows at first, and then hardly changes.
        walks++;
        boolean weighs = Long.bitCount(walks) == 1 || walks % 64 == 0;
        current = new SoftReference<>(new Walk(
                heap,
                tracer,
                roots,
                JvmRoots.list(instrumentation),
                thread -> JvmRoots.localsOf(thread, locals),
                () -> listener.links(baseline),
                weighs ? new OwnObjects(heap.layouts.fields, tracer, instrumentation::getObjectSize) : null));
    }

    /** Works until about the deadline, or until the outbox is congested. After {@code ENDED}, call {@link #end}. */
    Progress advance(long deadlineNanos) {
        Walk walk = current == null ? null : current.get();
        // More objects than the heap can hold: the walk is chasing a queue that grows as fast as it reads.
        if (walk == null || walk.objects() > Runtime.getRuntime().maxMemory() / SMALLEST_OBJECT_BYTES) {
            abandon();
            return Progress.ABANDONED;
        }
        do {
            if (walk.step(outbox.sink())) {
                objects = walk.objects();
                ownBytes = walk.ownBytesOr(ownBytes);
                tellOfOverflow(walk.unscanned());
                return Progress.ENDED;
            }
        } while (System.nanoTime() - deadlineNanos < 0 && outbox.hasRoom());
        return Progress.GOING;
    }

    void end(double millis, double cpuMillis) {
        current = null;
        Long usedBytes = listener.usedAfterCollectionBytes();
        outbox.sink()
                .event(new WalkEnded(
                        objects,
                        millis,
                        cpuMillis,
                        usedBytes == null ? null : Math.max(0, usedBytes - ownBytes),
                        ownBytes,
                        listener.reached()));
        outbox.flush();
        listener.growing(Objects.requireNonNull(heap).layouts.growingClasses());
    }

    /** Drops any open walk and all that is known, so that the next is a baseline. */
    void abandon() {
        current = null;
        needsBaseline = true;
        roots.clear();
        if (heap != null) {
            heap.clear();
        }
    }

    private void tellOfOverflow(int unscanned) {
        if (unscanned > 0 && !toldOfOverflow) {
            toldOfOverflow = true;
            outbox.sink()
                    .event(new Notice(
                            Notice.Kind.DEGRADED,
                            "A walk had no room to scan " + unscanned + " objects, and missed what only they hold."));
        }
    }
}
