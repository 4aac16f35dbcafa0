package io.shadowheap.engine.mark;

/**
 * The sizes that pace a trace. None changes what it finds.
 *
 * @param stepNanos a step's quota
 * @param workPerClockCheck objects and references between two looks at the clock
 * @param queueEntries the most that a worker's queue holds, a power of two
 * @param transferEntries how many move at once between a queue and the shared stack
 * @param stackEntries the shared stack's first capacity; it doubles at each overflow
 * @param sliceSlots the most slots of one object that are scanned in one go
 * @param bufferEntries the size of the snapshot barrier's buffers
 * @param overhead the share of their time, up to 1, that concurrent workers spend working rather than sleeping
 * @param forcedOverflow lets a test overflow the stack at will
 */
public record MarkSettings(
        long stepNanos,
        int workPerClockCheck,

        int queueEntries,
        int transferEntries,
        int stackEntries,
        int sliceSlots,
        int bufferEntries,
        double overhead,
        ForcedOverflow forcedOverflow) {

    public static final MarkSettings DEFAULTS =
            new MarkSettings(10_000_000, 12_288, 1 << 22, 1023, 32 << 20, 2048, 1024, 1, phase -> false);

    public MarkSettings {
        if (Integer.bitCount(queueEntries) != 1 || transferEntries > queueEntries) {
            throw new IllegalArgumentException("a queue is a power of two that holds a transfer");
        } else if (!(overhead > 0 && overhead <= 1)) {
            throw new IllegalArgumentException("the marking overhead is above 0 and at most 1, not " + overhead);
        }
    }

    public MarkSettings withOverhead(double share) {
        return new MarkSettings(
                stepNanos,
                workPerClockCheck,
                queueEntries,
                transferEntries,
                stackEntries,
                sliceSlots,
                bufferEntries,
                share,
                forcedOverflow);
    }

    public interface ForcedOverflow {
        /** Asked by each worker at the start of each step. */
        boolean now(Tracer.Phase phase);
    }
}
