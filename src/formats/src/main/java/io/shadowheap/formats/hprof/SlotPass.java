package io.shadowheap.formats.hprof;

import io.shadowheap.events.EventSink;
import io.shadowheap.formats.InputFile;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The second pass over a dump: its objects' references. A thread of its own reads them and turns addresses into ids,
 * while the caller's thread feeds the sink.
 */
final class SlotPass implements AutoCloseable {
    private static final int BATCH_INTS = 1 << 16;
    private static final int BATCHES = 16;
    private static final int HEAD_INTS = 3;
    private static final int RUN_INTS = EventSink.MAX_SLOTS_PER_EVENT;

    /** Holds runs of | holder | first slot | count | targets |. */
    private static final class Batch {
        final int[] ints = new int[BATCH_INTS];
        int size;
        double shareRead;
        boolean last;
    }

    private final InputFile file;
    private final DumpClasses classes;
    private final AddressIndex index;
    private final ThreadNames threadNames;
    private final BlockingQueue<Batch> filled = new ArrayBlockingQueue<>(BATCHES);
    private final BlockingQueue<Batch> spare = new ArrayBlockingQueue<>(BATCHES);
    private final Thread reader = new Thread(this::read, "shadowheap-dump-reader");
    private volatile @Nullable Throwable failure;
    // The reader's own.
    private Batch batch = new Batch();
    private int batchesMade = 1;
    private double shareRead;

    /** Starts to read ahead. */
    SlotPass(InputFile file, Census census) {
        this.file = file;
        classes = census.classes;
        index = census.index;
        threadNames = census.threadNames;
        threadNames.want(census.roots.threadAddresses());
        reader.setDaemon(true);
        reader.start();
    }

    void sendTo(EventSink sink, DoubleConsumer progress) throws IOException {
        long[] targets = new long[RUN_INTS];
        for (boolean more = true; more; ) {
            Batch next = take(filled);
            send(next, targets, sink);
            progress.accept(next.shareRead);
            more = !next.last;
            spare.add(next);
        }
        if (failure instanceof IOException e) {
            throw e;
        } else if (failure instanceof Error e) {
            throw e;
        } else if (failure instanceof RuntimeException e) {
            throw e;
        }
    }

    private static void send(Batch batch, long[] targets, EventSink sink) {
        int[] ints = batch.ints;
        for (int at = 0; at < batch.size; ) {
            int count = ints[at + 2];
            for (int i = 0; i < count; i++) {
                targets[i] = ints[at + HEAD_INTS + i];
            }
            sink.slots(ints[at], ints[at + 1], targets, count);
            at += HEAD_INTS + count;
        }
    }

    private void read() {
        try (var in = new DumpInput(file, share -> shareRead = share)) {
            var records = new Records(in);
            boolean more = true;
            while (more) {
                more = readSome(records, in);
            }
            threadNames.fetchRest(file, index);
        } catch (IOException | RuntimeException | Error e) {
            failure = e;
        }
        batch.last = true;
        batch.shareRead = 1;
        filled.add(batch);
    }

    private boolean readSome(Records records, DumpInput in) throws IOException {
        for (int left = 256; left > 0; left--) {
            int tag = records.next();
            if (tag == Records.INSTANCE) {
                instance(records, in);
            } else if (tag == Records.PRIMITIVE_ARRAY) {
                threadNames.array(records, in);
            } else if (tag == Records.OBJECT_ARRAY) {
                array(records, in);
            } else if (tag == Records.CLASS) {
                ClassRecord.skip(in);
            } else if (tag == Records.HEAP_END || tag == Records.END) {
                return false;
            }
        }
        return true;
    }

    private void instance(Records records, DumpInput in) throws IOException {
        DumpClass type = classes.find(records.classAddress);
        if (type == null || records.length != type.recordBytes) {
            return;
        }
        if (type.role == DumpClass.Role.STRING) {
            threadNames.string(type, records, in);
        }
        int[] offsets = type.slotOffsets;
        int end = records.body + (int) records.length;
        for (int first = 0; first < offsets.length; first += RUN_INTS) {
            int count = Math.min(RUN_INTS, offsets.length - first);
            int[] ints = room(count);
            int at = batch.size + HEAD_INTS;
            int any = 0;
            for (int i = 0; i < count; i++) {
                any |= ints[at + i] = index.idAt(in.idAt(end + offsets[first + i]));
            }
            endRun(any, records.address, first, count);
        }
    }

    private void array(Records records, DumpInput in) throws IOException {
        for (long first = 0; first < records.length; first += RUN_INTS) {
            int count = (int) Math.min(RUN_INTS, records.length - first);
            in.require((long) count * in.idBytes());
            int[] ints = room(count);
            int at = batch.size + HEAD_INTS;
            int any = 0;
            for (int i = 0; i < count; i++) {
                any |= ints[at + i] = index.idAt(in.id());
            }
            endRun(any, records.address, (int) first, count);
        }
    }

    /** Slots start out null, so a run of nulls is not sent. */
    private void endRun(int anyTarget, long holderAddress, int firstSlot, int count) {
        if (anyTarget != 0) {
            batch.ints[batch.size] = index.idAt(holderAddress);
            batch.ints[batch.size + 1] = firstSlot;
            batch.ints[batch.size + 2] = count;
            batch.size += HEAD_INTS + count;
        }
    }

    private int[] room(int targets) throws IOException {
        if (batch.size + HEAD_INTS + targets > BATCH_INTS) {
            handOver();
        }
        return batch.ints;
    }

    private void handOver() throws IOException {
        Batch full = batch;
        batch = spare.isEmpty() && batchesMade++ < BATCHES ? new Batch() : take(spare);
        batch.size = 0;
        full.shareRead = shareRead;
        filled.add(full);
    }

    private static Batch take(BlockingQueue<Batch> queue) throws InterruptedIOException {
        try {
            return queue.take();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("reading was interrupted");
        }
    }

    @Override
    public void close() {
        reader.interrupt();
    }
}
