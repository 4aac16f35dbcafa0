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
    private final Long2LongOpenHashMap nameByThread = new Long2LongOpenHashMap();
    private final Long2LongOpenHashMap arrayByString = new Long2LongOpenHashMap();
    private final Long2ObjectOpenHashMap<String> textByArray = new Long2ObjectOpenHashMap<>();
    private final LongSet virtualThreads = new LongOpenHashSet();
    private final LongSet twoByteArrays = new LongOpenHashSet();
    // Every string and array of the dump is looked up here, so the table is kept nearly empty.
    private final LongSet wanted = new LongOpenHashSet(256, 0.25f);

    void thread(DumpClass type, Records records, DumpInput in) {
        if (type.name.equals("java.lang.VirtualThread")) {
            virtualThreads.add(records.address);
        }
        int name = type.offsetOf("name", ValueType.REFERENCE);
        if (name >= 0) {
            nameByThread.put(records.address, in.idAt(records.body + name));
        }
    }

    void want(long[] threadAddresses) {
        for (long thread : threadAddresses) {
            wanted.add(nameByThread.get(thread));
        }
    }

    void string(DumpClass type, Records records, DumpInput in) {
        if (wanted.contains(records.address)) {
            followString(type, records, in);
        }
    }

    private void followString(DumpClass type, Records records, DumpInput in) {
        wanted.remove(records.address);
        int value = type.offsetOf("value", ValueType.REFERENCE);
        int coder = type.offsetOf("coder", ValueType.BYTE);
        if (value >= 0) {
            long array = in.idAt(records.body + value);
            arrayByString.put(records.address, array);
            wanted.add(array);
            if (coder >= 0 && in.u1At(records.body + coder) != 0) {
                twoByteArrays.add(array);
            }
        }
    }

    void array(Records records, DumpInput in) {
        if (wanted.contains(records.address)) {
            readArray(records, in);
        }
    }

    private void readArray(Records records, DumpInput in) {
        wanted.remove(records.address);
        boolean chars = records.elementType == ValueType.CHAR;
        if (records.body >= 0 && (chars || records.elementType == ValueType.BYTE)) {
            byte[] bytes = in.bytesAt(records.body, (int) records.length * (chars ? 2 : 1));
            // A string's bytes are in the machine's order, which is little-endian on nearly all.
            var charset = chars ? UTF_16BE : twoByteArrays.contains(records.address) ? UTF_16LE : ISO_8859_1;
            textByArray.put(records.address, new String(bytes, charset));
        }
    }

    /** Reads again just the segments that can hold the arrays still wanted. */
    void fetchRest(InputFile file, AddressIndex index) throws IOException {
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
                if (tag == Records.PRIMITIVE_ARRAY) {
                    array(records, in);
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
