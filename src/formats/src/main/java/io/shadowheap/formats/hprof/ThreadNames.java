package io.shadowheap.formats.hprof;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.shadowheap.formats.InputFile;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.TreeMap;

/**
 * The names of a dump's threads: the only contents of the heap that we read. A name is two references away from its
 * thread, in either direction of the file, so each pass follows what it can and a short last one fetches the rest.
 */
final class ThreadNames {
    /** An array of so many elements is always in the input's buffer. */
    private static final int LONGEST_NAME = 1024;

    private final Long2LongOpenHashMap nameByThread = new Long2LongOpenHashMap();
    private final Long2LongOpenHashMap arrayByString = new Long2LongOpenHashMap();
    private final Long2ObjectOpenHashMap<String> textByArray = new Long2ObjectOpenHashMap<>();
    private final LongSet virtualThreads = new LongOpenHashSet();
    private final LongSet twoByteArrays = new LongOpenHashSet();
    // Every object is looked up here while anything is wanted, so the table is kept nearly empty.
    private final LongSet wanted = new LongOpenHashSet(1024, 0.25f);

    void thread(DumpClass type, ObjectBatch batch, int i, DumpInput in) {
        if (type.name.equals("java.lang.VirtualThread")) {
            virtualThreads.add(batch.addresses[i]);
        }
        int name = type.offsetOf("name", ValueType.REFERENCE);
        if (name >= 0) {
            nameByThread.put(batch.addresses[i], in.idAt(batch.bodies[i] + name));
        }
    }

    void want(long[] threadAddresses) {
        for (long thread : threadAddresses) {
            if (nameByThread.get(thread) != 0) {
                wanted.add(nameByThread.get(thread));
            }
        }
    }

    /** Takes any wanted string or array from a batch. */
    void pick(ObjectBatch batch, DumpInput in, DumpClasses classes) {
        for (int i = nextWanted(batch, 0); i < batch.count; i = nextWanted(batch, i + 1)) {
            wanted.remove(batch.addresses[i]);
            DumpClass type = batch.tags[i] == ObjectBatch.INSTANCE ? classes.find(batch.types[i]) : null;
            if (batch.tags[i] == ObjectBatch.PRIMITIVE_ARRAY) {
                readArray(batch, i, in);
            } else if (type != null && type.name.equals("java.lang.String") && type.recordBytes == batch.lengths[i]) {
                followString(type, batch, i, in);
            }
        }
    }

    private int nextWanted(ObjectBatch batch, int from) {
        int i = wanted.isEmpty() ? batch.count : from;
        while (i < batch.count && !wanted.contains(batch.addresses[i])) {
            i++;
        }
        return i;
    }

    private void followString(DumpClass type, ObjectBatch batch, int i, DumpInput in) {
        int value = type.offsetOf("value", ValueType.REFERENCE);
        int coder = type.offsetOf("coder", ValueType.BYTE);
        if (value >= 0) {
            long array = in.idAt(batch.bodies[i] + value);
            arrayByString.put(batch.addresses[i], array);
            wanted.add(array);
            if (coder >= 0 && in.u1At(batch.bodies[i] + coder) != 0) {
                twoByteArrays.add(array);
            }
        }
    }

    private void readArray(ObjectBatch batch, int i, DumpInput in) {
        int elementBytes = ValueType.primitiveBytes((int) batch.types[i]);
        boolean chars = elementBytes == 2;
        if (batch.lengths[i] <= LONGEST_NAME && elementBytes <= 2) {
            byte[] bytes = in.bytesAt(batch.bodies[i], batch.lengths[i] * elementBytes);
            // A string's bytes are in the machine's order, which is little-endian on nearly all.
            var charset = chars ? UTF_16BE : twoByteArrays.contains(batch.addresses[i]) ? UTF_16LE : ISO_8859_1;
            textByArray.put(batch.addresses[i], new String(bytes, charset));
        }
    }

    /** Reads again just the segments that can hold the arrays still wanted. */
    void fetchRest(InputFile file, AddressIndex index, DumpClasses classes) throws IOException {
        var lastByFirstSegment = new TreeMap<Long, Long>();
        wanted.removeIf(address -> index.idAt(address) == 0);
        wanted.forEach(address -> {
            Page page = index.pageOf(address);
            if (page != null) {
                lastByFirstSegment.merge(page.firstSegment, page.lastSegment, Math::max);
            }
        });
        try (var in = new DumpInput(file, share -> {})) {
            var records = new Records(in);
            long wantedThrough = -1;
            for (int tag; !wanted.isEmpty() && (tag = records.next()) != Records.END; ) {
                if (tag == Records.OBJECTS) {
                    pick(records.objects, in, classes);
                } else if (tag == Records.CLASS) {
                    ClassRecord.skip(in);
                } else if (tag == Records.SEGMENT) {
                    Long through = lastByFirstSegment.remove(records.segmentStart());
                    wantedThrough = through == null ? wantedThrough : Math.max(wantedThrough, through);
                    if (records.segmentStart() > wantedThrough) {
                        if (lastByFirstSegment.isEmpty()) {
                            return;
                        }
                        records.skipSegment();
                    }
                }
            }
        }
    }

    boolean isVirtual(long threadAddress) {
        return virtualThreads.contains(threadAddress);
    }

    /** Empty if unknown. Before JDK 8, a thread held its name's array directly. */
    String of(long threadAddress) {
        long name = nameByThread.get(threadAddress);
        return textByArray.getOrDefault(arrayByString.getOrDefault(name, name), "");
    }
}
