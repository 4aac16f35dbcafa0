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
    private static final int FULL_INTS = 1 << 15;
    private static final int BATCHES = 16;
    private static final int HEAD_INTS = 3;
    private static final int RUN_INTS = EventSink.MAX_SLOTS_PER_EVENT;

    /** Holds runs of | holder | first slot | count | targets |. */
    private static final class Batch {
        // Beyond full, there is room for all that one buffer of the input can hold, and the heads of its runs.
        final int[] ints = new int[FULL_INTS + DumpInput.BUFFER_BYTES / 4 + HEAD_INTS * ObjectBatch.CAPACITY];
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
            int count = Math.min(RUN_INTS, ints[at + 2]);
            for (int i = 0; i < count; i++) {
                targets[i] = ints[at + HEAD_INTS + i];
            }
            sink.slots(ints[at], ints[at + 1], targets, count);
            at = count == ints[at + 2] ? at + HEAD_INTS + count : behead(ints, at, count);
        }
    }

    /** Makes the rest of a run that is too long for one event into a run of its own, and returns where that starts. */
    private static int behead(int[] ints, int at, int sent) {
        ints[at + sent] = ints[at];
        ints[at + sent + 1] = ints[at + 1] + sent;
        ints[at + sent + 2] = ints[at + 2] - sent;
        return at + sent;
    }

    private void read() {
        try (var in = new DumpInput(file, share -> shareRead = share)) {
            var records = new Records(in);
            for (int tag; (tag = records.next()) != Records.HEAP_END && tag != Records.END; ) {
                if (tag == Records.OBJECTS) {
                    objects(records.objects, in);
                } else if (tag == Records.CLASS) {
                    ClassRecord.skip(in);
                }
            }
            threadNames.fetchRest(file, index, classes);
        } catch (IOException | RuntimeException | Error e) {
            failure = e;
        }
        batch.last = true;
        batch.shareRead = 1;
        filled.add(batch);
    }

    private void objects(ObjectBatch objects, DumpInput in) throws IOException {
        threadNames.pick(objects, in, classes);
        if (objects.bodies[0] != ObjectBatch.NOT_BUFFERED) {
            bufferedObjects(objects, in);
        } else if (objects.tags[0] == ObjectBatch.OBJECT_ARRAY) {
            for (long first = 0; first < objects.lengths[0]; first += RUN_INTS) {
                int count = (int) Math.min(RUN_INTS, objects.lengths[0] - first);
                in.require((long) count * in.idBytes());
                elements(objects.addresses[0], (int) first, count, in.take(count * in.idBytes()), in);
                handOverIfFull();
            }
        }
        handOverIfFull();
    }

    private void bufferedObjects(ObjectBatch objects, DumpInput in) {
        for (int i = 0; i < objects.count; i++) {
            if (objects.tags[i] == ObjectBatch.OBJECT_ARRAY) {
                elements(objects.addresses[i], 0, objects.lengths[i], objects.bodies[i], in);
            } else if (objects.tags[i] == ObjectBatch.INSTANCE) {
                DumpClass type = classes.find(objects.types[i]);
                if (type != null && type.recordBytes == objects.lengths[i]) {
                    fields(objects.addresses[i], type.slotOffsets, objects.bodies[i] + objects.lengths[i], in);
                }
            }
        }
    }

    private void fields(long address, int[] offsets, int end, DumpInput in) {
        int at = batch.size + HEAD_INTS;
        int any = 0;
        for (int i = 0; i < offsets.length; i++) {
            any |= batch.ints[at + i] = index.idAt(in.idAt(end + offsets[i]));
        }
        endRun(any, address, 0, offsets.length);
    }

    private void elements(long address, int firstSlot, int count, int start, DumpInput in) {
        int at = batch.size + HEAD_INTS;
        int any = 0;
        for (int i = 0; i < count; i++) {
            any |= batch.ints[at + i] = index.idAt(in.idAt(start + i * in.idBytes()));
        }
        endRun(any, address, firstSlot, count);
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

    private void handOverIfFull() throws IOException {
        if (batch.size < FULL_INTS) {
            return;
        }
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
