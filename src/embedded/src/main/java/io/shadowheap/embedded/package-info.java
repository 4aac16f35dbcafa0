/**
 * A real Kafka broker in this process and a real PostgreSQL as its child, on loopback, under one data directory.
 * Start at {@link io.shadowheap.embedded.DataDirectory}. Depends on nothing of ours.
 */
@NullMarked
package io.shadowheap.embedded;

import org.jspecify.annotations.NullMarked;
