package io.shadowheap.events.frame;

/**
 * The byte that opens each event. Its arguments follow as variable-length integers. Within a frame, an object's id is
 * sent as its distance from the object named before, a target as its distance from its holder or from the target in the
 * slot before, and an address as its distance from the end of the last object placed. Regular heaps then repeat
 * themselves, which the compressor removes.
 */
final class Opcode {
    static final int CLOCK = 1;
    static final int ALLOCATED = 2;
    static final int FOUND = 3;
    static final int PLACED = 4;
    static final int STORED = 5;
    static final int SLOTS = 6;
    static final int ROOT = 7;
    static final int FORGOTTEN = 8;
    static final int SOFT_IDLE = 9;
    static final int SAMPLED = 10;
    static final int SAMPLE_DIED = 11;
    static final int SAMPLE_LOST = 12;
    static final int SAMPLE_FOUND = 13;
    static final int ALLOCATION_SEEN = 14;

    /** A record event's opcode is this plus its place in {@code Event.TYPES}. */
    static final int FIRST_RECORD = 32;

    private Opcode() {}
}
