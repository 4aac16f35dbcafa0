package io.shadowheap.events;

/**
 * Opens a heap dump, which replaces the objects, roots, classes and threads of the one before.
 *
 * @param regionBytes a power of two
 * @param regionBytesInferred whether the reader guessed it, since a dump does not say
 */
public record DumpStarted(long regionBytes, boolean regionBytesInferred) implements Event {}
