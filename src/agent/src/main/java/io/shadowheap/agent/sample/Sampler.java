package io.shadowheap.agent.sample;

import io.shadowheap.agent.hooks.Hooks;
import io.shadowheap.agent.jvm.AgentThread;
import io.shadowheap.agent.jvm.Allocation;
import io.shadowheap.agent.jvm.HostJvm;
import io.shadowheap.agent.jvm.StackLocals;
import io.shadowheap.agent.jvm.StreamClock;
import io.shadowheap.agent.send.Catalog;
import java.lang.instrument.Instrumentation;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.Spliterator;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;

/** Takes a sample, on the application's thread. It never waits, and throws nothing of its own. */
final class Sampler implements ObjLongConsumer<Object> {

    private static final int MAX_FRAMES = 40;
    private static final int OWN_FRAMES = 5;
    private static final String AGENT_PACKAGE = "io.shadowheap.agent.";

    /** Keeps a site's frames as they pass. */
    private static final class SiteFrames implements Consumer<StackWalker.StackFrame> {
        final List<StackWalker.StackFrame> kept = new ArrayList<>(Catalog.APPLICATION_FRAMES + 1);
        int room = Catalog.APPLICATION_FRAMES;
        boolean pastSampler;

        @Override
        public void accept(StackWalker.StackFrame frame) {
            String name = frame.getClassName();
            if (name.equals(Hooks.CLASS_NAME)) {
                pastSampler = true;
            } else if (pastSampler && name.startsWith(AGENT_PACKAGE)) {
                // The transformer runs on the application's threads.
                kept.clear();
                room = 0;
            } else if (pastSampler) {
                boolean jdk = Catalog.isJdk(name);
                if (!jdk || kept.isEmpty()) {
                    kept.add(frame);
                    room -= jdk ? 0 : 1;
                }
            }
        }
    }

    private final StackWalker stackWalker = StackWalker.getInstance(Set.of(), OWN_FRAMES + 9);
    private final AtomicLong spentNanos = new AtomicLong();
    private final Hooks hooks;
    private final Gate gate;
    private final Instrumentation instrumentation;
    private final HostJvm jvm;
    private final StreamClock clock;
    private final SiteRates rates;
    private final Keeper keeper;
    private final StackLocals locals;
    private final Consumer<Throwable> onFailure;

    Sampler(
            Hooks hooks,
            Gate gate,
            Instrumentation instrumentation,
            HostJvm jvm,
            StreamClock clock,
            SiteRates rates,
            Keeper keeper,
            StackLocals locals,
            Consumer<Throwable> onFailure) {
        this.hooks = hooks;
        this.gate = gate;
        this.instrumentation = instrumentation;
        this.jvm = jvm;
        this.clock = clock;
        this.rates = rates;
        this.keeper = keeper;
        this.locals = locals;
        this.onFailure = onFailure;
    }

    /** Loads and links what a sample needs, so that none does it amid the application's locks. */
    void warmUp() {
        try {
            var dummy = new Object();
            stackWalker.walk(Sampler::siteFrames);
            sample(dummy, 0, 0, 1, List.of());
            locals.noteIfDue(-1);
            Allocation.COUNTS.borrowedSince(Allocation.COUNTS.ofThisThread());
            Hooks.chance(0, 0, gate.openShare());
            hooks.prepareSwitch(0);
            hooks.enter(0);
            hooks.leave(0);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    long spentNanos() {
        return spentNanos.get();
    }

    @Override
    public void accept(Object object, long lengthAndSite) {
        long threadId = Hooks.currentThreadId();
        if (!hooks.enter(threadId)) {
            return;
        }
        try {
            if (object != null && !AgentThread.isOurs(Thread.currentThread().getClass()) && keeper.hasRoom()) {
                take(object, (int) (lengthAndSite >>> Integer.SIZE), (int) lengthAndSite, threadId);
            }
        } catch (StackOverflowError | OutOfMemoryError | InternalError ignored) {
            // The sample is lost. A stack walk reports an overflow as an InternalError.
        } catch (Throwable failure) {
            hooks.sampleInto(null);
            onFailure.accept(failure);
        } finally {
            hooks.leave(threadId);
        }
    }

    private void take(Object object, int length, int site, long threadId) throws ReflectiveOperationException {
        long start = System.nanoTime();
        long startBytes = Allocation.COUNTS.ofThisThread();
        double count = 1 / Hooks.chance(length, hooks.rarity(site), gate.openShare());
        List<StackWalker.StackFrame> frames = stackWalker.walk(Sampler::siteFrames);
        rates.taken(site);
        if (!frames.isEmpty()) {
            locals.noteIfDue(threadId);
            keeper.add(sample(object, length, site, count, frames));
        }
        Allocation.COUNTS.borrowedSince(startBytes);
        spentNanos.addAndGet(System.nanoTime() - start);
    }

    private Sample sample(Object object, int length, int site, double count, List<StackWalker.StackFrame> frames) {
        long bytes = instrumentation.getObjectSize(object);
        long epoch = jvm.collections();
        WeakReference<Object> reference = keeper.referenceTo(object, epoch);
        return new Sample(site, object.getClass(), bytes, length, count, frames, reference, epoch, clock.micros());
    }

    private static List<StackWalker.StackFrame> siteFrames(Stream<StackWalker.StackFrame> stack) {
        var frames = new SiteFrames();
        Spliterator<StackWalker.StackFrame> each = stack.spliterator();
        int depth = 0;
        while (frames.room > 0 && depth < MAX_FRAMES && each.tryAdvance(frames)) {
            depth++;
        }
        return frames.kept;
    }
}
