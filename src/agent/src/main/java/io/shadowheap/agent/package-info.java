/** Observes the host JVM and sends its events. Start at {@link io.shadowheap.agent.Session}, which orders the packages below. Depends on the events and the JFR mapping. */
@NullMarked
package io.shadowheap.agent;

import org.jspecify.annotations.NullMarked;
