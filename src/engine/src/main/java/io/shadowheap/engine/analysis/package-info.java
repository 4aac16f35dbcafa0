/**
 * Says who holds a marked heap, and what grows in it. Start at {@link io.shadowheap.engine.analysis.Analyst}. Reads the heap and changes none of it.
 */
@NullMarked
package io.shadowheap.engine.analysis;

import org.jspecify.annotations.NullMarked;
