package io.shadowheap.engine.mark;

import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** One worker's inner loop: scans marked objects, and marks what they refer to. */
final class Scanner {
    /*
     * Tracing waits for memory, so objects are scanned in batches, one stage at a time: all headers, then all slots, then
     * all marks. The loads within a stage do not depend on each other, and the processor overlaps their misses.
     *
     * Newly marked objects go on a private stack, which needs no fence. Its oldest part moves to the worker's queue
     * whenever that is empty, so there is always something to steal.
     *
     * The mutator may be changing the slots that are read here. Either value will do: its barrier logs both.
     */
    private static final int BATCH = 32;
    private static final int SMALL_SLOTS = 16;
    private static final int MAX_TARGETS = BATCH * SMALL_SLOTS;

    private final int worker;
    private final MarkScope scope;
    private final GlobalFinger globalFinger;
    private final Backlog backlog;
    private final ReferenceDiscovery discovery;
    private final int sliceSlots;
    private final int privateEntries;
    private final int batchSize;

    private final int[] pending;
    private final int[] nodes = new int[BATCH];
    private final long[] headers = new long[BATCH];
    private final int[] slotLimits = new int[BATCH];
    private final int[] targets = new int[MAX_TARGETS];
    private int pendingCount;

    private MarkBitmap marks = new MarkBitmap();

    /** Each class's mirror, until this worker has met an instance and reached it. */
    private int[] unreachedMirrors = {};

    // The part of the claimed region that this worker's sweep has yet to visit.
    private int localFinger;
    private int sweepLimit;

    private boolean weighing;
    private long weighedBytes;

    Scanner(
            int worker,
            MarkSettings settings,
            MarkScope scope,
            GlobalFinger globalFinger,
            Backlog backlog,
            ReferenceDiscovery discovery) {
        this.worker = worker;
        this.scope = scope;
        this.globalFinger = globalFinger;
        this.backlog = backlog;
        this.discovery = discovery;
        this.sliceSlots = settings.sliceSlots();
        this.privateEntries = settings.privateEntries();
        this.batchSize = Math.min(BATCH, privateEntries);
        this.pending = new int[privateEntries + MAX_TARGETS];
    }

    void begin(MarkBitmap bitmap, int[] mirrorByClass) {
        marks = bitmap;
        unreachedMirrors = mirrorByClass.clone();
        dropWork();
    }

    void dropWork() {
        pendingCount = 0;
        localFinger = 0;
        sweepLimit = 0;
        backlog.clear();
    }

    /** Starts or stops adding up the bytes that get marked, and returns the sum so far. */
    long weigh(boolean on) {
        long bytes = weighedBytes;
        weighing = on;
        weighedBytes = 0;
        return bytes;
    }

    /** Scans from the private stack until it is empty or about so much is done; returns the objects and slots seen. */
    int scanPending(int budget) {
        int work = 0;
        while (pendingCount > 0 && work < budget) {
            work += scanBatch();
        }
        return work;
    }

    private int scanBatch() {
        int count = Math.min(pendingCount, batchSize);
        int base = pendingCount - count;
        pendingCount = base;
        for (int i = 0; i < count; i++) {
            int node = pending[base + i];
            Region region = scope.regionOf(node);
            int ordinal = node - region.firstNode();
            nodes[i] = node;
            headers[i] = region.header(ordinal);
            slotLimits[i] = region.firstSlot(ordinal + 1);
        }
        int gathered = 0;
        int work = count;
        int smallSlots = Math.min(SMALL_SLOTS, sliceSlots);
        for (int i = 0; i < count; i++) {
            long header = headers[i];
            int from = Header.firstSlot(header);
            int to = slotLimits[i];
            if (to - from > smallSlots || Header.isActiveReference(header) || mirrorOf(header) != 0) {
                work += scanAlone(nodes[i], 0);
            } else if (from < to) {
                int[] slots = scope.regionOf(nodes[i]).slots();
                do {
                    targets[gathered++] = slots[from++];
                } while (from < to);
            }
        }
        WorkerCounters counters = backlog.counters();
        counters.objectsScanned += count;
        counters.localPops += count;
        reachSome(targets, 0, gathered);
        return work + gathered;
    }

    /** Scans an object that needs care, or one slice of a long one, whose rest is left for anyone to take. */
    private int scanAlone(int node, int fromSlot) {
        Region region = scope.regionOf(node);
        int ordinal = node - region.firstNode();
        long header = region.header(ordinal);
        int mirror = mirrorOf(header);
        if (mirror != 0) {
            unreachedMirrors[Header.classId(header)] = 0;
            reach(mirror);
        }
        boolean skipsReferent =
                fromSlot == 0 && Header.isActiveReference(header) && discovery.discover(worker, node, header);
        int from = Header.firstSlot(header) + (skipsReferent ? 1 : fromSlot);
        int to = region.firstSlot(ordinal + 1);
        if (to - from > sliceSlots) {
            to = from + sliceSlots;
            backlog.counters().localPushes++;
            backlog.push(Backlog.entry(node, to - Header.firstSlot(header)));
        }
        reachAll(region.slots(), from, to);
        return to - from;
    }

    private int mirrorOf(long header) {
        int classId = Header.classId(header);
        return classId < unreachedMirrors.length ? unreachedMirrors[classId] : 0;
    }

    void reach(int node) {
        backlog.counters().referencesReached++;
        if (scope.contains(node) && marks.tryMark(node)) {
            pending[pendingCount] = node;
            admit(pendingCount + 1);
        }
    }

    void reachAll(int[] references, int from, int to) {
        for (; to - from > MAX_TARGETS; from += MAX_TARGETS) {
            reachSome(references, from, from + MAX_TARGETS);
        }
        reachSome(references, from, to);
    }

    private void reachSome(int[] references, int from, int to) {
        int top = pendingCount;
        for (int i = from; i < to; i++) {
            int target = references[i];
            if (scope.contains(target) && marks.tryMark(target)) {
                pending[top++] = target;
            }
        }
        backlog.counters().referencesReached += to - from;
        if (top > pendingCount) {
            admit(top);
        }
    }

    /** Keeps, of the newly marked nodes above the stack's top, those that no sweep will come to. */
    private void admit(int top) {
        if (weighing) {
            weighNewlyMarked(top);
        }
        int unclaimed = globalFinger.node();
        int kept = unclaimed == Integer.MAX_VALUE && localFinger == sweepLimit ? top : dropUnswept(top, unclaimed);
        WorkerCounters counters = backlog.counters();
        counters.localPushes += kept - pendingCount;
        pendingCount = kept;
        if (kept > 2 * batchSize || kept > privateEntries) {
            offerSome(counters);
        } else if (kept > counters.localPeakDepth) {
            counters.localPeakDepth = kept;
        }
    }

    private int dropUnswept(int top, int unclaimed) {
        int kept = pendingCount;
        for (int i = kept; i < top; i++) {
            int node = pending[i];
            if (node < unclaimed && (node < localFinger || node >= sweepLimit)) {
                pending[kept++] = node;
            }
        }
        return kept;
    }

    private void weighNewlyMarked(int top) {
        for (int i = pendingCount; i < top; i++) {
            Region region = scope.regionOf(pending[i]);
            weighedBytes += region.bytes(pending[i] - region.firstNode());
        }
    }

    private void offerSome(WorkerCounters counters) {
        int queued = backlog.size();
        counters.localPeakDepth = Math.max(counters.localPeakDepth, (long) pendingCount + queued);
        int count = pendingCount > privateEntries ? pendingCount - privateEntries / 2 : queued == 0 ? batchSize : 0;
        if (count > 0) {
            for (int i = 0; i < count; i++) {
                backlog.push(Backlog.entry(pending[i], 0));
            }
            pendingCount -= count;
            System.arraycopy(pending, count, pending, 0, pendingCount);
        }
    }

    /** Takes up a batch from the worker's own queue; returns the work done, which is 0 only if that was empty. */
    int takeQueued() {
        int work = 0;
        for (long entry; work < batchSize && (entry = backlog.pop()) != WorkQueue.EMPTY; ) {
            work += take(entry);
        }
        return work;
    }

    /** Takes up an entry of any queue, while the private stack has room. */
    int take(long entry) {
        if (Backlog.fromSlot(entry) == 0) {
            pending[pendingCount++] = Backlog.node(entry);
            return 1;
        }
        backlog.counters().localPops++;
        return batchSize + scanAlone(Backlog.node(entry), Backlog.fromSlot(entry));
    }

    /** Moves the local finger past the next marked objects, and takes them up; returns 0 once all regions are swept. */
    int sweep() {
        if (localFinger == sweepLimit) {
            Region region = globalFinger.claim();
            if (region == Region.NONE) {
                return 0;
            }
            backlog.counters().regionsClaimed++;
            localFinger = region.firstNode();
            sweepLimit = scope.tams(region);
        }
        while (pendingCount < batchSize && localFinger < sweepLimit) {
            int node = marks.nextMarked(localFinger, sweepLimit);
            if (node == sweepLimit && pendingCount > 0) {
                break; // Scanning these may mark more ahead of the finger, which then need no queue.
            }
            if (node < sweepLimit) {
                pending[pendingCount++] = node++;
            }
            localFinger = node;
        }
        backlog.counters().localPops -= pendingCount; // They were never pushed.
        return 1;
    }

    void forEachHeldNode(IntConsumer visitor) {
        Arrays.stream(pending, 0, pendingCount).forEach(visitor);
        backlog.forEachNode(visitor);
        if (localFinger < sweepLimit) {
            visitor.accept(localFinger);
        }
    }
}
