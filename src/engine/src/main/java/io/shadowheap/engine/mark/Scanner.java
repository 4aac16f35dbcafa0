package io.shadowheap.engine.mark;

import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import java.util.function.IntConsumer;

/** One worker's inner loop: scans marked objects, and marks what they refer to. */
final class Scanner extends Padded {
    /*
     * Collectors and walks lay most objects close to their holder. A target in the holder's own region is near: it is
     * marked at once and scanned depth first, while the region's columns are in the cache. Any other is far, and costs cache
     * misses. Far targets are marked in batches, and loaded in batches before they are scanned, so that the misses overlap.
     * Batching everything was half as fast on ordinary heaps.
     *
     * The mutator may be changing the slots that are read here. Either value will do: its barrier logs both.
     */
    private static final int BATCH = 32;
    private static final int NEAR_DEPTH = 128;
    private static final int FAR_BATCH = 128;
    private static final int SMALL_SLOTS = 16;
    private static final int MAX_STRETCH = 512;
    private static final long[] NO_HEADERS = {};

    private final int worker;
    private final MarkScope scope;
    private final GlobalFinger globalFinger;
    private final Backlog backlog;
    private final ReferenceDiscovery discovery;
    private final LocalFinger localFinger = new LocalFinger();
    private final GreyStack grey;
    private final int sliceSlots;
    private final int smallSlots;
    private final int batchSize;
    private final int nearDepth;

    // Empty between calls.
    private final int[] near = new int[NEAR_DEPTH];
    private final int[] far = new int[FAR_BATCH + SMALL_SLOTS];
    private int nearCount;
    private int farCount;

    /** An object that the inner loop has left for {@link #scanAlone}, or 0. */
    private int special;

    private final int[] firstSlots = new int[BATCH];

    private MarkBitmap marks = new MarkBitmap();

    /** Each class's mirror, until this worker has met an instance and reached it. */
    private int[] unreachedMirrors = {};

    /** Only written, so that the loads that stand in for prefetches are not optimised away. */
    private int touched;

    Scanner(int worker, Trace trace, ReferenceDiscovery discovery) {
        this.worker = worker;
        this.scope = trace.scope;
        this.globalFinger = trace.finger;
        this.backlog = trace.backlogs.get(worker);
        this.discovery = discovery;
        MarkSettings settings = trace.settings;
        this.grey = new GreyStack(settings.privateEntries(), scope, globalFinger, localFinger, backlog);
        this.sliceSlots = settings.sliceSlots();
        this.smallSlots = Math.min(SMALL_SLOTS, sliceSlots);
        this.batchSize = Math.min(BATCH, settings.privateEntries());
        this.nearDepth = Math.min(NEAR_DEPTH, settings.privateEntries());
    }

    GreyStack grey() {
        return grey;
    }

    void begin(MarkBitmap bitmap, int[] mirrorByClass) {
        marks = bitmap;
        grey.begin(bitmap);
        unreachedMirrors = mirrorByClass.clone();
        dropWork();
    }

    void dropWork() {
        grey.clear();
        localFinger.reset();
        backlog.clear();
    }

    /** Scans from the private stack until it is empty or about so much is done; returns the objects and slots seen. */
    int scanGrey(int budget) {
        WorkerCounters counters = backlog.counters();
        counters.localPeakDepth = Math.max(counters.localPeakDepth, grey.size());
        int work = 0;
        while (work < budget && !grey.isEmpty()) {
            work += scan(loadBatch(), budget - work);
        }
        grey.offer();
        return work;
    }

    /** Scans the marked objects ahead of the local finger, in a new region if need be; returns 0 once all are swept. */
    int sweep(int budget) {
        if (localFinger.isDone()) {
            Region region = globalFinger.claim();
            if (region == Region.NONE) {
                return 0;
            }
            backlog.counters().regionsClaimed++;
            localFinger.position = region.firstNode();
            localFinger.limit = scope.tams(region);
        }
        return 1 + scan(0, budget);
    }

    /** Fills the near stack, and starts the loads of all its headers and then of all its slots. */
    private int loadBatch() {
        int count = grey.popInto(near, batchSize);
        if (count > 1 && scope.regionOf(near[0]) != scope.regionOf(near[count - 1])) {
            for (int i = 0; i < count; i++) {
                Region region = scope.regionOf(near[i]);
                firstSlots[i] = region.firstSlot(near[i] - region.firstNode());
            }
            int sum = 0;
            for (int i = 0; i < count; i++) {
                int[] slots = scope.regionOf(near[i]).slots();
                sum += firstSlots[i] < slots.length ? slots[firstSlots[i]] : 0;
            }
            touched = sum;
        }
        return count;
    }

    /** Scans the near stack's objects and all that they lead to nearby; then sweeps on, while nothing else waits. */
    private int scan(int loaded, int budget) {
        nearCount = loaded;
        int work = 0;
        for (int done = 1; done > 0 && work < budget; work += done) {
            int nearLimit = grey.isWeighing() ? 0 : nearDepth;
            done = scanNear(Math.min(budget - work, MAX_STRETCH), nearLimit, grey.isEmpty() && !localFinger.isDone());
            if (special != 0) {
                done += scanAlone(special, 0);
                special = 0;
            }
            if (farCount >= FAR_BATCH) {
                markFar();
            }
        }
        for (int i = 0; i < nearCount; i++) {
            grey.push(near[i]);
        }
        markFar();
        return work;
    }

    private void markFar() {
        grey.markScattered(far, farCount);
        farCount = 0;
    }

    /**
     * Stops at whatever is rare, and leaves it to the caller. A small loop is compiled early and stays compiled, which
     * decides how long the first marking in a JVM takes.
     */
    private int scanNear(int budget, int nearLimit, boolean sweeping) {
        // Fields are read again after each atomic update, and locals are not.
        int[] stack = near;
        int depth = nearCount;
        int fars = farCount;
        int objects = 0;
        int references = 0;
        int swept = 0;
        int firstNode = 0;
        int tams = 0;
        int unswept = 0;
        long[] headers = NO_HEADERS;
        int[] slots = stack;
        while (objects + references < budget && fars < FAR_BATCH) {
            int node;
            if (depth > 0) {
                node = stack[--depth];
            } else if (sweeping && (node = localFinger.advance(marks)) != 0) {
                unswept = node + 1;
                swept++;
            } else {
                break;
            }
            if (node < firstNode || node >= tams) {
                Region region = scope.regionOf(node);
                firstNode = region.firstNode();
                tams = scope.tamsAround(node);
                unswept = tams == localFinger.limit ? localFinger.position : tams;
                headers = region.headers();
                slots = region.slots();
            }
            objects++;
            long header = headers[node - firstNode];
            int from = Header.firstSlot(header);
            int to = Header.firstSlot(headers[node - firstNode + 1]);
            if (to - from > smallSlots | Header.isActiveReference(header) | mirrorOf(header) != 0) {
                special = node;
                break;
            }
            references += to - from;
            for (int slot = from; slot < to; slot++) {
                int target = slots[slot];
                if (target >= firstNode & target < tams & depth < nearLimit) {
                    if (marks.tryMark(target) & target < unswept) {
                        stack[depth++] = target;
                    }
                } else if (target != 0) {
                    far[fars++] = target;
                }
            }
        }
        int pops = objects - swept;
        backlog.counters().addScanning(objects, references, depth - nearCount + pops, pops);
        nearCount = depth;
        farCount = fars;
        return objects + references;
    }

    /** Scans an object that needs care, or one slice of a long one, whose rest is left for anyone to take. */
    private int scanAlone(int node, int fromSlot) {
        Region region = scope.regionOf(node);
        int ordinal = node - region.firstNode();
        long header = region.header(ordinal);
        int mirror = mirrorOf(header);
        if (mirror != 0) {
            unreachedMirrors[Header.classId(header)] = 0;
            grey.reach(mirror);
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
        grey.reachAll(region.slots(), from, to);
        return to - from;
    }

    private int mirrorOf(long header) {
        int classId = Header.classId(header);
        return classId < unreachedMirrors.length ? unreachedMirrors[classId] : 0;
    }

    /** Takes up a batch from the worker's own queue; returns the work done, which is 0 only if that was empty. */
    int takeQueued() {
        int work = 0;
        for (long entry; work < batchSize && (entry = backlog.pop()) != WorkQueue.EMPTY; ) {
            work += take(entry);
        }
        return work;
    }

    /** Takes up an entry of any queue. */
    int take(long entry) {
        if (Backlog.fromSlot(entry) == 0) {
            grey.push(Backlog.node(entry));
            return 1;
        }
        backlog.counters().localPops++;
        return batchSize + scanAlone(Backlog.node(entry), Backlog.fromSlot(entry));
    }

    void forEachHeldNode(IntConsumer visitor) {
        grey.forEach(visitor);
        backlog.forEachNode(visitor);
        if (!localFinger.isDone()) {
            visitor.accept(localFinger.position);
        }
    }
}
