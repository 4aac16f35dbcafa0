/** What the host JVM tells of itself, and the agent's threads in it. Start at {@link io.shadowheap.agent.jvm.HostJvm}. */
@NullMarked
package io.shadowheap.agent.jvm;

import org.jspecify.annotations.NullMarked;
