/**
 * The one mapping from JFR's events to ours, for recordings and for the agent's stream. Start at {@link
 * io.shadowheap.jfr.JfrMapping}. Depends on the events and on {@code jdk.jfr}.
 */
@NullMarked
package io.shadowheap.jfr;

import org.jspecify.annotations.NullMarked;
