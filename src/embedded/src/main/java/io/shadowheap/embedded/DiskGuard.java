package io.shadowheap.embedded;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Pauses the embedded broker while its disk is nearly full, and starts it again when there is room. A broker that cannot
 * write halts its JVM, which is ours. Without new frames the database stops growing too.
 */
public final class DiskGuard implements AutoCloseable {
    static final long MIN_FREE_BYTES = 256 << 20;

    private static final long INTERVAL_MILLIS = 500;

    private final EmbeddedKafka broker;
    private final LongSupplier freeBytes;
    private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor();

    public DiskGuard(EmbeddedKafka broker, LongSupplier freeBytes) {
        this.broker = broker;
        this.freeBytes = freeBytes;
        watcher.scheduleWithFixedDelay(this::look, 0, INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void look() {
        long free = freeBytes.getAsLong();
        try {
            if (broker.isRunning() && free < MIN_FREE_BYTES) {
                System.err.println("The data directory's disk has only " + (free >> 20)
                        + " MiB free. Kafka pauses until it has " + (2 * MIN_FREE_BYTES >> 20) + " MiB.");
                broker.close();
            } else if (!broker.isRunning() && free >= 2 * MIN_FREE_BYTES) {
                broker.resume();
                System.err.println("The disk has room again, and Kafka is back.");
            }
        } catch (RuntimeException e) {
            System.err.println("Cannot pause or resume Kafka, and will try again: " + e.getMessage());
        }
    }

    @Override
    public void close() {
        watcher.shutdown();
        try {
            watcher.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
