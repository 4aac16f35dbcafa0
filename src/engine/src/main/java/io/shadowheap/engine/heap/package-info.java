/**
 * Stores the graph, and nothing else. Start at {@link io.shadowheap.engine.heap.ShadowHeap}.
 *
 * <p>An <em>id</em> names an object in the stream. A <em>node</em> is its number here, which changes when it moves. An
 * <em>ordinal</em> is its place in its region. Node 0 is null.
 */
@NullMarked
package io.shadowheap.engine.heap;

import org.jspecify.annotations.NullMarked;
