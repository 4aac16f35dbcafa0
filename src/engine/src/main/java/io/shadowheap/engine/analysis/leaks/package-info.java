/**
 * Picks the suspects among the paths of a marking, and describes them. Start at {@link io.shadowheap.engine.analysis.leaks.HolderWatch}.
 */
@NullMarked
package io.shadowheap.engine.analysis.leaks;

import org.jspecify.annotations.NullMarked;
