package io.shadowheap.engine.checkpoint;

import io.shadowheap.events.frame.RecordBytes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntCollection;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Moves state to or from a checkpoint. Each method takes what the engine has, and returns what it is to have: the same when
 * saving, and the checkpoint's when restoring. Collections are changed in place.
 */
public final class Archive {
    private static final int END = 0x454E_4421;

    private final ByteBuffer buffer = ByteBuffer.allocate(Parts.MAX_RAW_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final Parts parts = new Parts();
    private final RecordBytes records = new RecordBytes();
    private final Consumer<byte[]> saved;
    private final @Nullable Iterator<byte[]> restored;

    private Archive(Consumer<byte[]> saved, @Nullable Iterator<byte[]> restored) {
        this.saved = saved;
        this.restored = restored;
    }

    public static void save(Consumer<Archive> state, Consumer<byte[]> parts) {
        var archive = new Archive(parts, null);
        state.accept(archive);
        archive.value(END);
        archive.turnOver();
    }

    /** @throws DamagedCheckpointException if the parts are not those of one whole checkpoint */
    public static void restore(Consumer<Archive> state, Iterator<byte[]> parts) {
        var archive = new Archive(part -> {}, parts);
        archive.buffer.limit(0);
        state.accept(archive);
        if (archive.value(0) != END || archive.buffer.hasRemaining() || parts.hasNext()) {
            throw new DamagedCheckpointException("the checkpoint does not end where its state does");
        }
    }

    public boolean isRestoring() {
        return restored != null;
    }

    public long value(long value) {
        makeRoom(Long.BYTES);
        if (isRestoring()) {
            return buffer.getLong();
        }
        buffer.putLong(value);
        return value;
    }

    public int value(int value) {
        makeRoom(Integer.BYTES);
        if (isRestoring()) {
            return buffer.getInt();
        }
        buffer.putInt(value);
        return value;
    }

    public double value(double value) {
        return Double.longBitsToDouble(value(Double.doubleToRawLongBits(value)));
    }

    public boolean value(boolean value) {
        return value(value ? 1 : 0) == 1;
    }

    public <E extends Enum<E>> E value(E constant) {
        return constant.getDeclaringClass().getEnumConstants()[value(constant.ordinal())];
    }

    public String value(String text) {
        return new String(bytes(text.getBytes(StandardCharsets.UTF_8)), StandardCharsets.UTF_8);
    }

    public @Nullable Long optional(@Nullable Long number) {
        return value(number != null) ? value(number == null ? 0 : number) : null;
    }

    /** The record must be public, and made of what record events are made of. */
    public <T extends Record> T record(@Nullable T value, Class<T> type) {
        byte[] bytes = bytes(value == null || isRestoring() ? new byte[0] : records.encode(value));
        return value == null || isRestoring() ? records.decode(bytes, type) : value;
    }

    public <T extends Record> @Nullable T optional(@Nullable T value, Class<T> type) {
        return value(value != null) ? record(value, type) : null;
    }

    public <T extends Record> void records(Collection<T> values, Class<T> type) {
        each(values, value -> record(value, type));
    }

    /** @param transfer gets null when restoring, and returns the element */
    public <T> void each(Collection<T> elements, UnaryOperator<@Nullable T> transfer) {
        int count = value(elements.size());
        List<T> before = new ArrayList<>(elements);
        if (isRestoring()) {
            elements.clear();
        }
        for (int i = 0; i < count; i++) {
            T element = transfer.apply(isRestoring() ? null : before.get(i));
            if (isRestoring()) {
                elements.add(element);
            }
        }
    }

    public byte[] bytes(byte[] array) {
        int length = value(array.length);
        byte[] result = isRestoring() ? new byte[length] : array;
        for (int at = 0, count; at < length; at += count) {
            count = Math.min(length - at, makeRoom(1));
            if (isRestoring()) {
                buffer.get(result, at, count);
            } else {
                buffer.put(result, at, count);
            }
        }
        return result;
    }

    /** Only the first {@code used} are kept. Each is stored as its distance from the one before, which compresses well. */
    public int[] ints(int[] array, int used) {
        int length = value(used);
        int[] result = isRestoring() ? new int[length] : array;
        int last = 0;
        for (int at = 0; at < length; ) {
            for (int end = at + Math.min(length - at, makeRoom(Integer.BYTES)); at < end; last = result[at++]) {
                if (isRestoring()) {
                    result[at] = last + buffer.getInt();
                } else {
                    buffer.putInt(result[at] - last);
                }
            }
        }
        return result;
    }

    public long[] longs(long[] array, int used) {
        int length = value(used);
        long[] result = isRestoring() ? new long[length] : array;
        long last = 0;
        for (int at = 0; at < length; ) {
            for (int end = at + Math.min(length - at, makeRoom(Long.BYTES)); at < end; last = result[at++]) {
                if (isRestoring()) {
                    result[at] = last + buffer.getLong();
                } else {
                    buffer.putLong(result[at] - last);
                }
            }
        }
        return result;
    }

    public int[] ints(int[] array) {
        return ints(array, array.length);
    }

    public long[] longs(long[] array) {
        return longs(array, array.length);
    }

    public double[] doubles(double[] array) {
        long[] bits =
                Arrays.stream(array).mapToLong(Double::doubleToRawLongBits).toArray();
        return Arrays.stream(longs(bits)).mapToDouble(Double::longBitsToDouble).toArray();
    }

    public void ints(IntCollection numbers) {
        int[] array = ints(numbers.toIntArray());
        if (isRestoring()) {
            numbers.clear();
            numbers.addAll(IntArrayList.wrap(array));
        }
    }

    public void longs(LongArrayList numbers) {
        long[] array = longs(numbers.elements(), numbers.size());
        if (isRestoring()) {
            numbers.clear();
            numbers.addElements(0, array);
        }
    }

    public void map(Long2LongOpenHashMap map) {
        long[] keys = longs(map.keySet().toLongArray());
        long[] values = longs(map.values().toLongArray());
        if (isRestoring()) {
            map.ensureCapacity(keys.length); // Filling a growing table in another's order takes quadratic time.
            for (int i = 0; i < keys.length; i++) {
                map.put(keys[i], values[i]);
            }
        }
    }

    public void map(Long2IntOpenHashMap map) {
        long[] keys = longs(map.keySet().toLongArray());
        int[] values = ints(map.values().toIntArray());
        if (isRestoring()) {
            map.ensureCapacity(keys.length);
            for (int i = 0; i < keys.length; i++) {
                map.put(keys[i], values[i]);
            }
        }
    }

    /** Returns how many values of a size can be moved now: at least one. No value straddles two parts. */
    private int makeRoom(int bytes) {
        if (buffer.remaining() < bytes) {
            turnOver();
        }
        return buffer.remaining() / bytes;
    }

    private void turnOver() {
        if (restored == null) {
            saved.accept(parts.pack(buffer.array(), buffer.position()));
            buffer.clear();
        } else if (restored.hasNext()) {
            buffer.clear().limit(parts.unpack(restored.next(), buffer.array()));
        } else {
            throw new DamagedCheckpointException("the checkpoint's last parts are missing");
        }
    }
}
