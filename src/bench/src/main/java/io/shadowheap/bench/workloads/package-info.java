/** Applications with a steady heap, to run in a child JVM. Start at {@link io.shadowheap.bench.workloads.Workload}. */
@NullMarked
package io.shadowheap.bench.workloads;

import org.jspecify.annotations.NullMarked;
