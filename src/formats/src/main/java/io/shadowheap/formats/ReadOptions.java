package io.shadowheap.formats;

import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * How to read a run's files.
 *
 * @param name the run's; by default what the stream says, or else the first file's name
 * @param regionBytes the region size of a dumped heap, a power of two; inferred by default
 * @param memoryBytes the most that reading may take
 * @param progress is told the share of the work that is done, from 0 to 1: often, and from one thread at a time
 * @param admission is told each dump's size before its first event, and may refuse it by throwing
 */
public record ReadOptions(
        @Nullable String name,
        Map<String, String> labels,
        @Nullable Long regionBytes,
        long memoryBytes,
        DoubleConsumer progress,
        Consumer<DumpSize> admission) {

    public static final ReadOptions DEFAULTS =
            new ReadOptions(null, Map.of(), null, Runtime.getRuntime().maxMemory() * 3 / 4, share -> {}, size -> {});

    private static final long MIN_REGION_BYTES = 256L << 10;
    private static final long MAX_REGION_BYTES = 512L << 20;

    /** @param slots reference fields and array elements, null or not */
    public record DumpSize(String fileName, long objects, long slots) {}

    public ReadOptions {
        if (regionBytes != null
                && (Long.bitCount(regionBytes) != 1
                        || regionBytes < MIN_REGION_BYTES
                        || regionBytes > MAX_REGION_BYTES)) {
            throw new BadInputException(
                    "a region size is a power of two from 256k to 512m, not " + regionBytes + " bytes");
        }
    }

    public ReadOptions withName(@Nullable String name) {
        return new ReadOptions(name, labels, regionBytes, memoryBytes, progress, admission);
    }

    public ReadOptions withLabels(Map<String, String> labels) {
        return new ReadOptions(name, labels, regionBytes, memoryBytes, progress, admission);
    }

    public ReadOptions withRegionBytes(@Nullable Long regionBytes) {
        return new ReadOptions(name, labels, regionBytes, memoryBytes, progress, admission);
    }

    public ReadOptions withMemory(long memoryBytes) {
        return new ReadOptions(name, labels, regionBytes, memoryBytes, progress, admission);
    }

    public ReadOptions withProgress(DoubleConsumer progress) {
        return new ReadOptions(name, labels, regionBytes, memoryBytes, progress, admission);
    }

    public ReadOptions withAdmission(Consumer<DumpSize> admission) {
        return new ReadOptions(name, labels, regionBytes, memoryBytes, progress, admission);
    }
}
