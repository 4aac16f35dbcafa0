/** REST for who holds the heap, what grows in it and where it was allocated. Reads the history, and never a heap. */
@NullMarked
package io.shadowheap.service.leaks;

import org.jspecify.annotations.NullMarked;
