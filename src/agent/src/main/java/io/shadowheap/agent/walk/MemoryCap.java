package io.shadowheap.agent.walk;

import org.jspecify.annotations.Nullable;

/**
 * How much the walker may take outside the heap.
 *
 * @param settingBytes the user's limit, or by default the heap's maximum
 * @param containerRoomBytes what the container has left once the heap has reached its maximum
 */
record MemoryCap(long settingBytes, long containerRoomBytes) {
    /** For metaspace, threads and compiled code to grow into. */
    private static final long MARGIN_BYTES = 48 << 20;

    private static final int SMALL_OBJECT_BYTES = 24;
    private static final int PEAK_BYTES_PER_OBJECT = 28;

    static MemoryCap of(
            @Nullable Long setting, long maxHeapBytes, @Nullable Long containerBytes, long outsideHeapBytes) {
        return new MemoryCap(
                setting == null ? maxHeapBytes : setting,
                containerBytes == null
                        ? Long.MAX_VALUE
                        : containerBytes - maxHeapBytes - outsideHeapBytes - MARGIN_BYTES);
    }

    long bytes() {
        return Math.max(0, Math.min(settingBytes, containerRoomBytes));
    }

    /** Why a walk ran into the cap, and which setting would serve. */
    String explain(long heapUsedBytes) {
        long neededBytes = Math.max(heapUsedBytes / SMALL_OBJECT_BYTES * PEAK_BYTES_PER_OBJECT, 2 * bytes());
        String cause = "walking this heap takes more than " + mebibytes(bytes()) + " MiB outside it";
        if (containerRoomBytes < settingBytes) {
            return cause + ", which is all that the container has left once the heap reaches its maximum. Raise the"
                    + " container's limit, or lower -Xmx, by " + mebibytes(neededBytes - containerRoomBytes) + " MiB.";
        }
        return cause + ", which is the agent's cap. The option memory=" + mebibytes(neededBytes) + "m would serve.";
    }

    private static long mebibytes(long bytes) {
        return (bytes + (1 << 20) - 1) >> 20;
    }
}
