package io.shadowheap.engine.mark;

/**
 * Puts a cache line's worth of nothing ahead of a subclass's fields. One worker's state is written all the time, and must
 * not share a line with whatever the JVM lays before it.
 */
abstract class Padded {
    int pad;
    long pad0, pad1, pad2, pad3, pad4, pad5, pad6, pad7, pad8, pad9, pad10, pad11, pad12, pad13, pad14;
}
