package io.shadowheap.engine.heap;

import io.shadowheap.engine.checkpoint.Archive;
import java.util.Arrays;

/**
 * The objects that start in one region, in address order, as columns indexed by ordinal. Their nodes are consecutive.
 * The last object may reach past the region's end. Freeing a region drops it: its index gets a new one.
 */
public final class Region {
    private static final int[] NO_INTS = {};
    private static final int MAX_SLOTS = Integer.MAX_VALUE - 8;

    /** Stands where there is no region, and holds nothing. */
    public static final Region NONE = new Region(-1, 0, RegionType.UNKNOWN, 0, 0, false);

    private final int index;
    private final long start;
    private final RegionType type;
    private final int firstNode;
    private final int nodeCapacity;
    private final boolean keepsIds;

    private int count;
    private long top;

    // These two end with an entry for the object that would come next.
    private long[] headers = new long[1];
    private int[] offsets = new int[1];
    private int[] slots = NO_INTS;

    // These stay empty for as long as they would hold only zeros.
    private int[] lowIds = NO_INTS;
    private int[] highIds = NO_INTS;
    private int[] accounts = NO_INTS;

    private Region head = this;

    Region(int index, long start, RegionType type, int firstNode, int nodeCapacity, boolean keepsIds) {
        this.index = index;
        this.start = start;
        this.type = type;
        this.firstNode = firstNode;
        this.nodeCapacity = nodeCapacity;
        this.keepsIds = keepsIds;
    }

    public int index() {
        return index;
    }

    public long start() {
        return start;
    }

    public RegionType type() {
        return type;
    }

    /** The region where a humongous continuation's object starts; for other types, this one. */
    public Region head() {
        return head;
    }

    public int firstNode() {
        return firstNode;
    }

    /** Objects and fillers. */
    public int count() {
        return count;
    }

    /** The offset at which the last object ends. */
    public long top() {
        return top;
    }

    public long header(int ordinal) {
        return headers[ordinal];
    }

    /** For the hottest loops. Like {@link #slots}, the array is replaced when the region grows or retires. */
    public long[] headers() {
        return headers;
    }

    /** Where an object starts, from the region's start. The ordinal may be {@link #count}. */
    public long offset(int ordinal) {
        return ordinal == count ? top : offsets[ordinal];
    }

    public long bytes(int ordinal) {
        return offset(ordinal + 1) - offsets[ordinal];
    }

    /** All objects' slots, as nodes. The array is replaced when the region grows or retires. */
    public int[] slots() {
        return slots;
    }

    /** An index into {@link #slots}. The ordinal may be {@link #count}. */
    public int firstSlot(int ordinal) {
        return Header.firstSlot(headers[ordinal]);
    }

    public int slotCount(int ordinal) {
        return firstSlot(ordinal + 1) - firstSlot(ordinal);
    }

    /** The object's id in the stream, or 0 in a dump. */
    public long id(int ordinal) {
        return (long) entry(highIds, ordinal) << 32 | Integer.toUnsignedLong(entry(lowIds, ordinal));
    }

    /** The account of the site that allocated the object, or 0. */
    public int account(int ordinal) {
        return entry(accounts, ordinal);
    }

    public void setFlag(int ordinal, long flag, boolean on) {
        headers[ordinal] = on ? headers[ordinal] | flag : headers[ordinal] & ~flag;
    }

    /** Makes one filler of ordinals {@code from..to)}: the first takes all of their space, and the rest none. */
    public void fill(int from, int to) {
        for (int ordinal = from; ordinal < to; ordinal++) {
            headers[ordinal] = Header.withFirstSlot(Header.FILLER, firstSlot(ordinal));
        }
        Arrays.fill(offsets, from + 1, to, offsets[to]);
    }

    int nodeCapacity() {
        return nodeCapacity;
    }

    boolean hasRoomFor(int slotCount) {
        return count < nodeCapacity && slotCount <= MAX_SLOTS - firstSlot(count);
    }

    void continues(Region humongousStart) {
        head = humongousStart;
    }

    /** Adds an object with null slots at the top, and returns its node. */
    int append(long header, long bytes, int slotCount, long id, int account) {
        int ordinal = count;
        int firstSlot = firstSlot(ordinal);
        if (ordinal + 1 == headers.length) {
            headers = Arrays.copyOf(headers, 2 * headers.length);
            offsets = Arrays.copyOf(offsets, headers.length);
        }
        if (firstSlot + slotCount > slots.length) {
            slots = Arrays.copyOf(slots, Math.max(firstSlot + slotCount, (int) Math.min(2L * firstSlot, MAX_SLOTS)));
        }
        top += bytes;
        headers[ordinal] = Header.withFirstSlot(header, firstSlot);
        headers[ordinal + 1] = firstSlot + slotCount;
        offsets[ordinal + 1] = (int) Math.min(top, Integer.MAX_VALUE);
        if (keepsIds) {
            lowIds = with(lowIds, ordinal, (int) id);
            highIds = with(highIds, ordinal, (int) (id >>> 32));
            accounts = with(accounts, ordinal, account);
        }
        count = ordinal + 1;
        return firstNode + ordinal;
    }

    /** Takes over the roomy columns of a region that is done growing, and leaves it with exact copies. */
    void inheritColumns(Region retired) {
        int objects = retired.count;
        int usedSlots = retired.firstSlot(objects);
        headers = retired.headers;
        offsets = retired.offsets;
        lowIds = retired.lowIds;
        highIds = retired.highIds;
        accounts = retired.accounts;
        retired.headers = Arrays.copyOf(headers, objects + 1);
        retired.offsets = Arrays.copyOf(offsets, objects + 1);
        retired.lowIds = trimmed(lowIds, objects);
        retired.highIds = trimmed(highIds, objects);
        retired.accounts = trimmed(accounts, objects);
        if (usedSlots < retired.slots.length) { // A huge array's slots fit exactly, and stay where they are.
            slots = retired.slots;
            retired.slots = Arrays.copyOf(slots, usedSlots);
            Arrays.fill(slots, 0, usedSlots, 0);
        }
        headers[0] = 0;
    }

    void transfer(Archive archive) {
        count = archive.value(count);
        top = archive.value(top);
        slots = archive.ints(slots, archive.isRestoring() ? 0 : firstSlot(count));
        headers = archive.longs(headers, count + 1);
        offsets = archive.ints(offsets, count + 1);
        lowIds = archive.ints(lowIds, Math.min(count, lowIds.length));
        highIds = archive.ints(highIds, Math.min(count, highIds.length));
        accounts = archive.ints(accounts, Math.min(count, accounts.length));
    }

    private static int entry(int[] column, int ordinal) {
        return ordinal < column.length ? column[ordinal] : 0;
    }

    private int[] with(int[] column, int ordinal, int value) {
        if (ordinal >= column.length) {
            if (value == 0) {
                return column;
            }
            column = Arrays.copyOf(column, headers.length);
        }
        column[ordinal] = value;
        return column;
    }

    private static int[] trimmed(int[] column, int length) {
        return column.length == 0 ? column : Arrays.copyOf(column, length);
    }

    @Override
    public String toString() {
        return type + " region " + index;
    }
}
