/**
 * Takes frames from Kafka to each run's own engine. Start at {@link io.shadowheap.service.ingest.FrameConsumer},
 * then {@link io.shadowheap.service.ingest.RunWorker}. Kafka is the log and PostgreSQL holds all positions in it, so
 * nothing in memory needs to survive.
 */
@NullMarked
package io.shadowheap.service.ingest;

import org.jspecify.annotations.NullMarked;
