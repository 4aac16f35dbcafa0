package io.shadowheap.events;

import org.jspecify.annotations.Nullable;

/**
 * The process's memory at the stream's present time.
 *
 * @param allocatedBytes all that the JVM's threads have allocated so far
 * @param agentBytes the agent's own memory outside the heap
 * @param agentAllocatedBytes the part of {@code allocatedBytes} that the agent allocated
 */
public record Heartbeat(
        @Nullable Long heapUsedBytes,
        @Nullable Long heapCommittedBytes,
        @Nullable Long allocatedBytes,
        @Nullable Long residentBytes,
        @Nullable Long containerUsedBytes,
        @Nullable Long containerLimitBytes,
        @Nullable Long metaspaceBytes,
        @Nullable Long metaspaceLimitBytes,
        @Nullable Long directBufferBytes,
        @Nullable Long directBufferLimitBytes,
        @Nullable Integer threads,
        @Nullable Long agentBytes,
        @Nullable Long agentAllocatedBytes)
        implements Event {}
