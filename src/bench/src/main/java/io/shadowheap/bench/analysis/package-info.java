/** Dominators and retained sizes, beside HAHA's. */
@NullMarked
package io.shadowheap.bench.analysis;

import org.jspecify.annotations.NullMarked;
