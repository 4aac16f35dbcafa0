/**
 * Dominators and retained sizes. Start at {@link io.shadowheap.engine.analysis.dominators.DominatorSearch}.
 */
@NullMarked
package io.shadowheap.engine.analysis.dominators;

import org.jspecify.annotations.NullMarked;
