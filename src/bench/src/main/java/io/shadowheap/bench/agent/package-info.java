/**
 * What the agent costs its host, and how true its picture is. Each benchmark starts a {@link
 * io.shadowheap.bench.agent.Subject}.
 */
@NullMarked
package io.shadowheap.bench.agent;

import org.jspecify.annotations.NullMarked;
