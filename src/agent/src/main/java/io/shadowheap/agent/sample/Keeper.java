package io.shadowheap.agent.sample;

import io.shadowheap.agent.jvm.AgentThread;
import io.shadowheap.agent.jvm.HostJvm;
import io.shadowheap.agent.jvm.StreamClock;
import io.shadowheap.events.JvmCollection;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** The thread that wakes after each collection, and finds out which samples it killed. */
final class Keeper {
    /*
     * A young collection clears a weak reference only if the reference itself stays young. Otherwise it keeps the
     * referent alive, and a dead sample would count as a survivor. That happens in two ways.
     *
     * A reference is tenured by age. So each young sample gets a new reference after each collection.
     *
     * A reference is promoted because the survivor space has overflowed. But collectors copy what threads' stacks point
     * to at once, before most else, while there is still room. So this thread waits at the bottom of a recursion whose
     * frames hold all the young references, and blank ones that it lends to the samples taken meanwhile.
     */

    /** What the keeper tells the session, in the order in which it happened. */
    sealed interface News permits Born, Lost, Collected {}

    record Born(Sample sample) implements News {}

    record Lost(Sample sample) implements News {}

    /** @param counted the collection as the JVM's counters show it */
    record Collected(long noticedMicros, List<Sample> deaths, JvmCollection counted) implements News {}

    private record Blanks(long epoch, List<WeakReference<Object>> references, AtomicInteger lent) {}

    /** Past this many old samples, each new one takes the place of a random other. */
    private static final int MAX_OLD = 16_384;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long REFERENT = UNSAFE.objectFieldOffset(Reference.class, "referent");
    private static final int MAX_AGE = 15;
    private static final int MAX_UNREAD = 8192;
    private static final int MAX_YOUNG = 6144;
    private static final int MAX_BLANKS = 1024;
    private static final long POLL_MILLIS = 100;
    private static final long OLD_CHECK_MICROS = 250_000;

    private final Queue<Sample> taken = new ConcurrentLinkedQueue<>();
    private final Queue<News> news = new ConcurrentLinkedQueue<>();
    private final AtomicInteger unread = new AtomicInteger();
    private final ArrayDeque<Sample> young = new ArrayDeque<>();
    private final List<Sample> old = new ArrayList<>();
    private final ReferenceQueue<Object> wakeUps = new ReferenceQueue<>();
    private final SplittableRandom random = new SplittableRandom();
    private final HostJvm jvm;
    private final StreamClock clock;
    private final CountedCollections counted;
    private final Thread thread;
    private volatile @Nullable Blanks blanks;
    private volatile long lost;
    private long epoch;
    private long oldCheckedMicros;

    Keeper(HostJvm jvm, StreamClock clock, Consumer<Throwable> onFailure) {
        this.jvm = jvm;
        this.clock = clock;
        counted = new CountedCollections(jvm);
        epoch = counted.total();
        thread = new AgentThread("samples", this::run, onFailure);
    }

    /** Call before the thread starts. */
    long firstEpoch() {
        return epoch;
    }

    /** Does nothing the second time. */
    void start() {
        if (thread.getState() == Thread.State.NEW) {
            thread.start();
        }
    }

    void stop() {
        thread.interrupt();
        AgentThread.await(thread, Duration.ofSeconds(1));
    }

    /** Any thread may call this and the next two. */
    boolean hasRoom() {
        return unread.get() < MAX_UNREAD;
    }

    WeakReference<Object> referenceTo(Object object, long bornEpoch) {
        Blanks current = blanks;
        if (current != null && current.epoch == bornEpoch) {
            int index = current.lent.getAndIncrement();
            if (index < current.references.size()) {
                WeakReference<Object> blank = current.references.get(index);
                UNSAFE.putReference(blank, REFERENT, object);
                return blank;
            }
        }
        return new WeakReference<>(object);
    }

    void add(Sample sample) {
        unread.incrementAndGet();
        taken.add(sample);
    }

    /** How many samples of its age this one stands for, since others were given up. */
    double thinning(Sample sample) {
        return Math.exp((double) Math.max(0, lost - sample.lostBefore) / MAX_OLD);
    }

    /** For the session's thread. */
    @Nullable
    News poll() {
        News next = news.poll();
        if (next instanceof Born) {
            unread.decrementAndGet();
        }
        return next;
    }

    private void run() {
        try {
            Object[] held = nextToHold();
            while (true) {
                held = holdWhileWaiting(held, 0);
            }
        } catch (InterruptedException expected) {
            blanks = null;
        }
    }

    private Object[] nextToHold() {
        var alarm = new WeakReference<>(new Object(), wakeUps);
        int births = catchUp();
        List<Object> held = new ArrayList<>(List.of(alarm));
        if (!jvm.movesConcurrently()) {
            held.addAll(lendBlanks(Math.min(MAX_BLANKS, 64 + 3 * births)));
            young.forEach(sample -> held.add(sample.reference));
        }
        return held.toArray();
    }

    /** Returns the number of births. */
    private int catchUp() {
        long now = jvm.collections();
        long nowMicros = clock.micros();
        List<Sample> arrived = new ArrayList<>();
        for (Sample sample = taken.poll(); sample != null; sample = taken.poll()) {
            arrived.add(sample);
        }
        int births = arrived.size();
        boolean collected = epoch < now;
        for (; epoch < now; epoch++) {
            admit(arrived, epoch);
            List<Sample> deaths = new ArrayList<>();
            bury(young, deaths);
            if (old.size() < 1024 || nowMicros - oldCheckedMicros > OLD_CHECK_MICROS) {
                oldCheckedMicros = nowMicros;
                bury(old, deaths);
            }
            news.add(new Collected(nowMicros, deaths, counted.next(nowMicros)));
        }
        if (collected && !jvm.movesConcurrently()) {
            young.forEach(sample -> sample.reference = new WeakReference<>(sample.reference.get()));
        }
        admit(arrived, epoch);
        // These were born after a collection that ended while we worked.
        taken.addAll(arrived);
        retire();
        return births;
    }

    private void admit(List<Sample> arrived, long lastEpoch) {
        arrived.removeIf(sample -> {
            if (sample.epoch > lastEpoch) {
                return false;
            }
            young.add(sample);
            news.add(new Born(sample));
            return true;
        });
    }

    /** Unlike {@code get}, {@code refersTo} does not keep the referent alive through a marking. */
    private static void bury(Collection<Sample> samples, List<Sample> deaths) {
        samples.removeIf(sample -> sample.reference.refersTo(null) && deaths.add(sample));
    }

    private void retire() {
        while (!young.isEmpty() && (young.size() > MAX_YOUNG || epoch - young.getFirst().epoch > MAX_AGE)) {
            Sample sample = young.removeFirst();
            if (old.size() < MAX_OLD) {
                old.add(sample);
            } else {
                news.add(new Lost(old.set(random.nextInt(MAX_OLD), sample)));
                lost++;
            }
            sample.lostBefore = lost;
        }
    }

    private List<WeakReference<Object>> lendBlanks(int count) {
        List<WeakReference<Object>> references = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            references.add(new WeakReference<>(null));
        }
        blanks = new Blanks(epoch, references, new AtomicInteger());
        return references;
    }

    /** Returns what to hold next. */
    private Object[] holdWhileWaiting(Object[] references, int from) throws InterruptedException {
        int last = references.length - 1;
        if (from > last) {
            wakeUps.remove(POLL_MILLIS);
            // Down here, because its own allocation may set off a collection.
            return nextToHold();
        }
        Object a = references[from];
        Object b = references[Math.min(from + 1, last)];
        Object c = references[Math.min(from + 2, last)];
        Object d = references[Math.min(from + 3, last)];
        Object e = references[Math.min(from + 4, last)];
        Object f = references[Math.min(from + 5, last)];
        Object[] next = holdWhileWaiting(references, from + 6);
        Reference.reachabilityFence(a);
        Reference.reachabilityFence(b);
        Reference.reachabilityFence(c);
        Reference.reachabilityFence(d);
        Reference.reachabilityFence(e);
        Reference.reachabilityFence(f);
        return next;
    }
}
