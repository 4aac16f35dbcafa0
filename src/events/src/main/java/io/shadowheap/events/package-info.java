/**
 * The vocabulary that every source speaks and the engine understands. Start at {@link
 * io.shadowheap.events.EventSink}. Depends on nothing of ours.
 */
@NullMarked
package io.shadowheap.events;

import org.jspecify.annotations.NullMarked;
