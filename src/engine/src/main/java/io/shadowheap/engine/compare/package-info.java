/** Compares two moments, of one run or of two. Start at {@link io.shadowheap.engine.compare.Comparison}. Depends on reports alone. */
@NullMarked
package io.shadowheap.engine.compare;

import org.jspecify.annotations.NullMarked;
