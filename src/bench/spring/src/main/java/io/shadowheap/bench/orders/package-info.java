/** A Spring Boot server for the agent's benchmarks to observe. Depends on nothing of ours. */
@NullMarked
package io.shadowheap.bench.orders;

import org.jspecify.annotations.NullMarked;
