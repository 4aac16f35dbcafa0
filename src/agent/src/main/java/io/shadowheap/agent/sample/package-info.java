/** Samples allocations, follows them to their deaths, and orders both with the JVM's collections. Start at {@link io.shadowheap.agent.sample.Sampling}. */
@NullMarked
package io.shadowheap.agent.sample;

import org.jspecify.annotations.NullMarked;
