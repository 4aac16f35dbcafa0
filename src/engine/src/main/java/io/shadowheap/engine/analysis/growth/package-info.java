/**
 * Tells growth from noise, warm-up and cycles, by stream time alone. Start at {@link io.shadowheap.engine.analysis.growth.Series}. Its state is plain data, and refers to no heap.
 */
@NullMarked
package io.shadowheap.engine.analysis.growth;

import org.jspecify.annotations.NullMarked;
