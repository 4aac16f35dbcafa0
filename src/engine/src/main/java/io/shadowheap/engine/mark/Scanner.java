package io.shadowheap.engine.mark;

import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.heap.Region;
import java.util.function.IntConsumer;

/** One worker's inner loop: scans the grey objects of a page, and marks what they refer to. */
final class Scanner extends Padded {
    /*
     * Work is queued by page and not by object, oldest first. While a page waits it gathers grey objects, which are then
     * read in the order in which they lie. Collectors and walks put most objects beside their holder, so most targets are on
     * the same page. Those are followed in private bits, and marked at the end with one atomic update for 64.
     *
     * The mutator may be changing the slots that are read here. Either value will do: its barrier logs both.
     */
    private static final int WORDS = GreyPages.WORDS;
    private static final int MAX_PLAIN_SLOTS = 16;

    // Where the page in hand has its bits. The margins keep other workers' data off their cache lines.
    private static final int MARGIN = 16;
    private static final int REACHED = MARGIN;
    private static final int UNSCANNED = REACHED + WORDS;

    private final int worker;
    private final MarkScope scope;
    private final GlobalFinger globalFinger;
    private final GreyPages pages;
    private final Backlog backlog;
    private final ReferenceDiscovery discovery;
    private final Marker marker;
    private final int sliceSlots;

    private final int plainSlots;
    private final long[] bits = new long[UNSCANNED + WORDS + MARGIN];
    /** The targets on other pages. */
    private final int[] far = new int[GreyPages.NODES * MAX_PLAIN_SLOTS];

    private int farCount;

    // The local finger: the sweep of the claimed region has yet to visit these nodes.
    private int sweepFrom;
    private int sweepTo;

    private MarkBitmap marks = new MarkBitmap();
    /** Each class's mirror, until this worker has met an instance and reached it. */
    private int[] unreachedMirrors = {};

    Scanner(int worker, Trace trace, ReferenceDiscovery discovery) {
        this.worker = worker;
        this.scope = trace.scope;
        this.globalFinger = trace.finger;
        this.pages = trace.pages;
        this.backlog = trace.backlogs.get(worker);
        this.discovery = discovery;
        this.marker = new Marker(trace, backlog);
        this.sliceSlots = trace.settings.sliceSlots();
        this.plainSlots = Math.min(MAX_PLAIN_SLOTS, sliceSlots);
    }

    Marker marker() {
        return marker;
    }

    void begin(MarkBitmap bitmap, int[] mirrorByClass) {
        marks = bitmap;
        marker.begin(bitmap);
        unreachedMirrors = mirrorByClass.clone();
        dropWork();
    }

    void dropWork() {
        sweepFrom = 0;
        sweepTo = 0;
        backlog.clear();
    }

    /** Scans the next marked page ahead of the local finger; returns the work done, or 0 once all regions are swept. */
    int sweep(int budget) {
        if (sweepFrom >= sweepTo) {
            Region region = globalFinger.claim();
            if (region == Region.NONE) {
                return 0;
            }
            backlog.counters().regionsClaimed++;
            sweepFrom = region.firstNode();
            sweepTo = scope.tams(region);
        }
        int node = marks.nextMarked(sweepFrom, sweepTo);
        sweepFrom = (node & -GreyPages.NODES) + GreyPages.NODES;
        return node == sweepTo ? 1 : scanPage(node & -GreyPages.NODES, budget);
    }

    /** Does what an entry of any queue stands for, and returns how much work that was. */
    int take(long entry, int budget) {
        int node = Backlog.node(entry);
        if (Backlog.fromSlot(entry) > 0) {
            return scanSlice(node, Backlog.fromSlot(entry), sliceSlots);
        }
        pages.endWaiting(node);
        return scanPage(node, budget);
    }

    private int scanPage(int page, int budget) {
        long[] notes = pages.notesAround(page);
        for (int word = 0; word < WORDS; word++) {
            bits[REACHED + word] = marks.wordOf(page + word * Long.SIZE);
            bits[UNSCANNED + word] = scope.bitsAround(page + word * Long.SIZE) & ~notes[GreyPages.SCANNED + word];
        }
        farCount = 0;
        int work = 1;
        int idleWords = 0;
        for (int word = 0; idleWords < WORDS; word = (word + 1) % WORDS) {
            if ((bits[REACHED + word] & bits[UNSCANNED + word]) == 0) {
                idleWords++;
            } else if (work <= budget) {
                work += scanWord(page + word * Long.SIZE, word, notes);
                idleWords = 1;
            } else {
                break;
            }
        }
        for (int word = 0; word < WORDS; word++) {
            marker.mark(page + word * Long.SIZE, bits[REACHED + word]);
        }
        if (idleWords < WORDS) {
            marker.queue(page); // After the marks, since whoever takes it goes by them.
        }
        marker.markAll(far, 0, farCount);
        return work + farCount;
    }

    /** Scans the grey ones of the 64 nodes from the first on, and those among them that they lead to. */
    private int scanWord(int first, int word, long[] notes) {
        Region region = scope.regionOf(first);
        long plain = notes[GreyPages.PLAIN + word];
        if (plain == 0) {
            plain = findPlain(region.headers(), first - region.firstNode(), Long.bitCount(scope.bitsAround(first)));
            notes[GreyPages.PLAIN + word] = plain;
        }
        int references = scanPlain(region, first, word, bits[UNSCANNED + word] & plain);
        long scanned = bits[REACHED + word] & bits[UNSCANNED + word];
        bits[UNSCANNED + word] ^= scanned;
        notes[GreyPages.SCANNED + word] |= scanned;
        int work = Long.bitCount(scanned);
        backlog.counters().addScanning(work, references);
        for (long special = scanned & ~plain; special != 0; special &= special - 1) {
            work += scanSpecial(first + Long.numberOfTrailingZeros(special));
        }
        return work;
    }

    /** An object is plain if all that there is to do is to follow a few slots. */
    private long findPlain(long[] headers, int firstOrdinal, int count) {
        long special = 0;
        int from = Header.firstSlot(headers[firstOrdinal]);
        for (int i = 0; i < count; i++) {
            long header = headers[firstOrdinal + i];
            int to = Header.firstSlot(headers[firstOrdinal + i + 1]);
            if (to - from > plainSlots | Header.isActiveReference(header) | mirrorOf(header) != 0) {
                special |= 1L << i;
            }
            from = to;
        }
        return ~special;
    }

    /**
     * Takes grey neighbours in one go, since their slots adjoin. The loop calls nothing: a small one is compiled early and
     * stays compiled, which decides how long the first marking in a JVM takes.
     */
    private int scanPlain(Region region, int first, int word, long unscanned) {
        long[] headers = region.headers();
        int[] slots = region.slots();
        int firstOrdinal = first - region.firstNode();
        long reached = bits[REACHED + word];
        int fars = farCount;
        int references = 0;
        for (long grey; (grey = reached & unscanned) != 0; ) {
            long pastRun = grey + (grey & -grey);
            int from = Header.firstSlot(headers[firstOrdinal + Long.numberOfTrailingZeros(grey)]);
            int to = Header.firstSlot(headers[firstOrdinal + Long.numberOfTrailingZeros(pastRun)]);
            unscanned ^= grey & ~pastRun;
            references += to - from;
            for (int slot = from; slot < to; slot++) {
                int target = slots[slot];
                if ((target ^ first) < Long.SIZE) {
                    reached |= 1L << target;
                } else if ((target ^ first) < GreyPages.NODES) {
                    bits[REACHED + (target >>> 6 & WORDS - 1)] |= 1L << target;
                } else {
                    far[fars++] = target;
                }
            }
        }
        bits[REACHED + word] = reached;
        farCount = fars;
        return references;
    }

    /** Scans the first instance of a class, a reference, or the start of a long object, whose other slices are queued. */
    private int scanSpecial(int node) {
        Region region = scope.regionOf(node);
        int ordinal = node - region.firstNode();
        long header = region.header(ordinal);
        int mirror = mirrorOf(header);
        if (mirror != 0) {
            unreachedMirrors[Header.classId(header)] = 0;
            marker.reach(mirror);
        }
        for (long slot = sliceSlots; slot < region.slotCount(ordinal); slot += sliceSlots) {
            backlog.push(Backlog.entry(node, (int) slot));
        }
        int skipped = Header.isActiveReference(header) && discovery.discover(worker, node, header) ? 1 : 0;
        return scanSlice(node, skipped, sliceSlots - skipped);
    }

    private int scanSlice(int node, int fromSlot, int mostSlots) {
        Region region = scope.regionOf(node);
        int ordinal = node - region.firstNode();
        int from = region.firstSlot(ordinal) + fromSlot;
        int count = Math.min(mostSlots, region.slotCount(ordinal) - fromSlot);
        marker.reachAll(region.slots(), from, from + count);
        return count;
    }

    private int mirrorOf(long header) {
        int classId = Header.classId(header);
        return classId < unreachedMirrors.length ? unreachedMirrors[classId] : 0;
    }

    void forEachHeldNode(IntConsumer visitor) {
        backlog.forEachNode(visitor);
        if (sweepFrom < sweepTo) {
            visitor.accept(sweepFrom);
        }
    }
}
