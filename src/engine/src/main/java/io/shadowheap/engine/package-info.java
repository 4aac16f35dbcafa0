/**
 * Events in, reports out: a generational, regional, concurrent collector that runs on a heap's shape. Start at {@link
 * io.shadowheap.engine.Engine}, then read {@link io.shadowheap.engine.cycle.Collector}. It does no I/O, and depends on
 * {@code events} alone of ours.
 */
@NullMarked
package io.shadowheap.engine;

import org.jspecify.annotations.NullMarked;
