/** The collector alone: marking, card scanning and memory. */
@NullMarked
package io.shadowheap.bench.engine;

import org.jspecify.annotations.NullMarked;
