/**
 * HPROF heap dumps. Start at {@link io.shadowheap.formats.hprof.DumpReader}.
 *
 * <p>A dump is read twice. The {@code Census} learns the classes, and each object's address and shape; from those come
 * the JVM's object layout and the ids. The {@code SlotPass} then reads the references. Neither keeps a primitive value
 * of the heap, and neither reads a large primitive array.
 */
@NullMarked
package io.shadowheap.formats.hprof;

import org.jspecify.annotations.NullMarked;
