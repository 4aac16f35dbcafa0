/** From events to frames to Kafka, with nobody but the walker ever waiting. Start at {@link io.shadowheap.agent.send.Outbox}. */
@NullMarked
package io.shadowheap.agent.send;

import org.jspecify.annotations.NullMarked;
