/**
 * Checks events and applies them to the heap, in the way of their source: at once, a walk at a time, or where a dump says.
 * Start at {@link io.shadowheap.engine.intake.Intakes}.
 */
@NullMarked
package io.shadowheap.engine.intake;

import org.jspecify.annotations.NullMarked;
