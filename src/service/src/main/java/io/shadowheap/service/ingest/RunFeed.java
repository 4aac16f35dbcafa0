package io.shadowheap.service.ingest;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * One run's records, in order, from the consumer's thread to the run's.
 *
 * <p>Runs share partitions, so holding back the consumer for one slow run would delay others. Back-pressure is
 * therefore per run: when the queue is full, the feed only remembers which offsets it has missed, and reads them from
 * the log when the run gets there. A replay is the same thing, starting at the run's checkpoint.
 */
final class RunFeed {
    static final int MAX_QUEUED_BYTES = 8 << 20;

    interface Log {
        LogReader.Stretch read(long fromOffset, long toOffset);
    }

    private final Log log;
    private final Queue<LogRecord> queue = new ArrayDeque<>();
    private long queuedBytes;

    /** Records from here to {@link #newestOffset} are left in the log. They come after those in the queue. */
    private long missedFromOffset;

    private long newestOffset;

    /** A feed whose records between two offsets, if any, are to be read from the log first. */
    RunFeed(Log log, long fromOffset, long toOffset) {
        this.log = log;
        this.missedFromOffset = fromOffset;
        this.newestOffset = toOffset;
    }

    synchronized void offer(List<LogRecord> records) {
        for (LogRecord record : records) {
            if (record.offset() > newestOffset) {
                if (!isBehind()) {
                    boolean fits = queuedBytes < MAX_QUEUED_BYTES;
                    missedFromOffset = fits ? record.offset() + 1 : record.offset();
                    if (fits) {
                        enqueue(record);
                    }
                }
                newestOffset = record.offset();
            }
        }
        notifyAll();
    }

    /** Frees the queue, and lets nothing more into it. A later feed reads the records from the log. */
    synchronized void abandon() {
        queue.clear();
        queuedBytes = MAX_QUEUED_BYTES;
    }

    /** Leaves unread what lies in the log before this offset. */
    synchronized void skipTo(long offset) {
        missedFromOffset = Math.max(missedFromOffset, Math.min(offset, newestOffset + 1));
    }

    /** The next record, or null if there was none for a while. For one thread only. */
    @Nullable
    LogRecord poll(Duration patience) throws InterruptedException {
        long fromOffset;
        long toOffset;
        synchronized (this) {
            if (isDrained()) {
                wait(patience.toMillis());
            }
            if (!queue.isEmpty() || !isBehind()) {
                return dequeue();
            }
            fromOffset = missedFromOffset;
            toOffset = newestOffset;
        }
        LogReader.Stretch stretch = log.read(fromOffset, toOffset);
        synchronized (this) {
            stretch.records().forEach(this::enqueue);
            missedFromOffset = stretch.nextOffset();
            return dequeue();
        }
    }

    /** The newest offset if all up to it has been handed out, or else -1. */
    synchronized long drainedOffset() {
        return isDrained() ? newestOffset : -1;
    }

    private boolean isDrained() {
        return queue.isEmpty() && !isBehind();
    }

    private boolean isBehind() {
        return missedFromOffset <= newestOffset;
    }

    private void enqueue(LogRecord record) {
        queue.add(record);
        queuedBytes += record.value().length;
    }

    /** The next record, if it is at hand. */
    synchronized @Nullable LogRecord dequeue() {
        LogRecord record = queue.poll();
        queuedBytes -= record == null ? 0 : record.value().length;
        return record;
    }
}
