package io.shadowheap.engine.heap;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.events.BadEventException;

/** Counts a heap's objects, and refuses the one that would take our memory past its limit. */
public final class Footprint {
    /** Above the largest array of the largest elements. */
    private static final long MAX_OBJECT_BYTES = 1L << 35;

    private static final int BYTES_PER_OBJECT = 20;
    private static final int BYTES_PER_SLOT = Integer.BYTES;

    /** Regions, cards and start records take one byte for so many observed ones. */
    private static final int OBSERVED_BYTES_PER_OWN = 100;

    private final long limit;
    private long objects;
    private long bytes;
    private long slots;

    Footprint(long limit) {
        this.limit = limit;
    }

    public long objects() {
        return objects;
    }

    /** The objects' size in the observed JVM. */
    public long bytes() {
        return bytes;
    }

    /** An estimate of our own memory for a heap that is yet to enter. */
    public static long bytesFor(long objects, long slots) {
        return objects * BYTES_PER_OBJECT + slots * BYTES_PER_SLOT;
    }

    /** An estimate of our own memory. */
    public long ownBytes() {
        return bytesFor(objects, slots) + bytes / OBSERVED_BYTES_PER_OWN;
    }

    /** Refuses an object that cannot exist. */
    public void check(long header, long objectBytes, int slotCount) {
        if (objectBytes < 1 || objectBytes > MAX_OBJECT_BYTES || slotCount < 0 || slotCount > objectBytes) {
            throw new BadEventException("an object cannot have " + objectBytes + " bytes and " + slotCount + " slots");
        }
        if (slotCount == 0 && Header.isActiveReference(header)) {
            throw new BadEventException("a reference object needs slot 0 for its referent");
        }
    }

    /** Counts an object that is about to enter, or refuses it. */
    public void admit(long header, long objectBytes, int slotCount) {
        check(header, objectBytes, slotCount);
        objects++;
        bytes += objectBytes;
        slots += slotCount;
        requireRoom(0);
    }

    public void release(long objectBytes, int slotCount) {
        objects--;
        bytes -= objectBytes;
        slots -= slotCount;
    }

    /** Refuses to go on if the heap and so many more bytes pass the limit. */
    public void requireRoom(long moreBytes) {
        if (ownBytes() + moreBytes > limit) {
            throw new BadEventException("the shadow heap needs more than " + ((ownBytes() + moreBytes) >> 20)
                    + " MiB of memory, and its limit is " + (limit >> 20) + " MiB");
        }
    }

    void transfer(Archive archive) {
        objects = archive.value(objects);
        bytes = archive.value(bytes);
        slots = archive.value(slots);
    }
}
