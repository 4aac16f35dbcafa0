/**
 * Puts the mechanisms in order. {@link io.shadowheap.engine.cycle.Collector} decides when a cycle runs; {@code Evacuation}
 * and {@code Marking} are the cycles' phases; {@link io.shadowheap.engine.cycle.Mutator} holds the barriers.
 */
@NullMarked
package io.shadowheap.engine.cycle;

import org.jspecify.annotations.NullMarked;
