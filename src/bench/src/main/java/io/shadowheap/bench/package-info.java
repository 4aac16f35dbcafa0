/**
 * Benchmarks, each of ours beside a peer in the same run. Start at {@link io.shadowheap.bench.Benchmarks}. Most peers are
 * whole programs, so each side is timed in a JVM of its own.
 */
@NullMarked
package io.shadowheap.bench;

import org.jspecify.annotations.NullMarked;
