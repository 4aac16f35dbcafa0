/** Benchmarks of the file readers. */
@NullMarked
package io.shadowheap.bench.formats;

import org.jspecify.annotations.NullMarked;
