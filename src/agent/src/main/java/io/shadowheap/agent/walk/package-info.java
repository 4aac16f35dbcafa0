/** Reads the reachable graph while the application runs, and sends what changed. Start at {@link io.shadowheap.agent.walk.Walker}. */
@NullMarked
package io.shadowheap.agent.walk;

import org.jspecify.annotations.NullMarked;
