package io.shadowheap.agent.walk;

import io.shadowheap.agent.jvm.HostJvm;
import io.shadowheap.agent.jvm.StreamClock;
import io.shadowheap.agent.jvm.Vitals;
import io.shadowheap.agent.send.Outbox;
import io.shadowheap.events.Notice;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Decides when the walker runs: within the CPU budget, in slices, behind the sender, and not in a JVM that is full. */
public final class WalkSchedule {
    private static final long MIN_REST_NANOS = Duration.ofSeconds(5).toNanos();
    private static final long SENDER_PATIENCE_NANOS = Duration.ofSeconds(30).toNanos();
    private static final long SENDER_POLL_NANOS = Duration.ofMillis(5).toNanos();
    private static final double NEARLY_FULL = 0.9;

    /** The rest of the budget is for what no thread of ours is charged: hooks, JFR's own threads, the JIT and the GC. */
    private static final double MEASURED_SHARE = 0.7;

    private static final double LEAST_WALK_SHARE = 0.2;

    private final Throttle throttle = new Throttle();
    private final Walker walker;
    private final Outbox outbox;
    private final Vitals vitals;
    private final @Nullable Duration interval;
    private final double cpuShare;
    private final @Nullable Long memoryBytes;
    private MemoryCap cap = new MemoryCap(0, 0);
    private long nextWalkNanos = System.nanoTime();
    private long beganNanos;
    private long workedNanos;
    private long cpuAtBeginNanos;
    private long ownCpuAtBeginNanos;
    private long cpuAtEndNanos;
    private long endedNanos;
    private double restingShare;
    private boolean toldOfFullHeap;

    public WalkSchedule(
            Walker walker,
            Outbox outbox,
            Vitals vitals,
            @Nullable Duration interval,
            double cpuShare,
            @Nullable Long memoryBytes) {
        this.walker = walker;
        this.outbox = outbox;
        this.vitals = vitals;
        this.interval = interval;
        this.cpuShare = cpuShare;
        this.memoryBytes = memoryBytes;
    }

    public boolean isWalking() {
        return walker.isWalking();
    }

    public long offHeapBytes() {
        return walker.offHeapBytes();
    }

    /** Makes the next walk a baseline. */
    public void startOver() {
        boolean wasWalking = walker.isWalking();
        walker.abandon();
        if (wasWalking) {
            rest(System.nanoTime());
        }
    }

    public void close() {
        walker.abandon();
    }

    /**
     * Does a slice of a walk, if one is due. Returns the nanoseconds until the next.
     *
     * @throws Walker.OutOfRoom if the heap cannot be walked
     */
    public long advance(StreamClock clock) {
        long now = System.nanoTime();
        if (!walker.isWalking()) {
            if (now - nextWalkNanos < 0) {
                return nextWalkNanos - now;
            }
            if (!outbox.hasRoom() || isNearlyFull()) {
                return Long.MAX_VALUE;
            }
            outbox.sink().clock(clock.micros());
            begin(now);
        }
        if (isNearlyFull() || (!outbox.hasRoom() && now - workedNanos > SENDER_PATIENCE_NANOS)) {
            startOver();
            return 0;
        }
        return outbox.hasRoom() ? slice(now, clock) : SENDER_POLL_NANOS;
    }

    private void begin(long now) {
        beganNanos = now;
        workedNanos = now;
        cpuAtBeginNanos = cpuNanos();
        ownCpuAtBeginNanos = vitals.ownCpuNanos();
        if (endedNanos != 0) {
            restingShare = (double) (cpuAtBeginNanos - cpuAtEndNanos) / (now - endedNanos);
        }
        cap = MemoryCap.of(
                memoryBytes,
                Runtime.getRuntime().maxMemory(),
                vitals.containerLimitBytes(),
                vitals.outsideHeapBytes(offHeapBytes()));
        throttle.start(now, ownCpuAtBeginNanos);
        walker.begin(cap.bytes());
    }

    private long slice(long now, StreamClock clock) {
        Walker.Progress progress;
        try {
            progress = walker.advance(now + (interval == null ? throttle.sliceNanos() : Throttle.FREE_SLICE_NANOS));
        } catch (Memory.Exhausted e) {
            throw new Walker.OutOfRoom(cap.explain(HostJvm.usedBytes()));
        }
        workedNanos = System.nanoTime();
        if (progress == Walker.Progress.GOING) {
            return interval == null ? throttle.pauseNanos(now, workedNanos, vitals) : 0;
        }
        if (progress == Walker.Progress.ENDED) {
            outbox.sink().clock(clock.micros());
            walker.end((workedNanos - beganNanos) / 1e6, (vitals.ownCpuNanos() - ownCpuAtBeginNanos) / 1e6);
        }
        rest(workedNanos);
        return 0;
    }

    private void rest(long now) {
        endedNanos = now;
        cpuAtEndNanos = cpuNanos();
        if (interval != null) {
            nextWalkNanos = now + interval.toNanos();
            return;
        }
        // Where threads' CPU time is not measured, the walk's whole duration stands in for it.
        long spentNanos = ownCpuAtBeginNanos < 0 ? now - beganNanos : cpuAtEndNanos - cpuAtBeginNanos;
        double share = Math.max(cpuShare * MEASURED_SHARE - restingShare, cpuShare * LEAST_WALK_SHARE);
        nextWalkNanos = now + Math.max(MIN_REST_NANOS, (long) (spentNanos / share) - (now - beganNanos));
    }

    private long cpuNanos() {
        return vitals.agentCpuNanos() + walker.listener().samplingNanos();
    }

    private boolean isNearlyFull() {
        Long usedBytes = walker.listener().usedAfterCollectionBytes();
        boolean full = usedBytes != null
                && usedBytes > NEARLY_FULL * Runtime.getRuntime().maxMemory();
        if (full && !toldOfFullHeap) {
            toldOfFullHeap = true;
            outbox.sink()
                    .event(new Notice(
                            Notice.Kind.DEGRADED,
                            "A collection left the heap over 90% full. The agent makes no walks while that is so."));
        }
        return full;
    }
}
