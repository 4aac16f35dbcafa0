package io.shadowheap.engine.whatif;

import io.shadowheap.events.JvmCollection;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A young, mixed or full collection of the observed JVM, on the clock of what the application allocated in eden.
 *
 * @param bytesByAge the age table that it left; index 0 holds age 1
 * @param promotedBytes how much the old generation grew; unknown where it was collected too
 * @param mutatorMicros the stream's time, less all pauses before it
 */
record Pause(
        JvmCollection jvm,
        double clock,
        double edenBytes,
        long[] bytesByAge,
        int threshold,
        @Nullable Long promotedBytes,
        boolean survivorsOverflowed,
        double mutatorMicros) {

    /** The causes that a full eden or heap gives. Any other would come about under all settings. */
    private static final List<String> OF_PRESSURE = List.of(
            "G1 Evacuation Pause",
            "G1 Preventive Collection",
            "G1 Compaction Pause",
            "Allocation Failure",
            "GCLocker Initiated GC");

    boolean isFull() {
        return jvm.kind() == JvmCollection.Kind.FULL;
    }

    boolean isForced() {
        return isForced(jvm);
    }

    static boolean isForced(JvmCollection jvm) {
        return jvm.cause() != null && !OF_PRESSURE.contains(jvm.cause());
    }

    /** Of the objects that have survived so many collections. */
    long bytesOfAge(int age) {
        return age <= bytesByAge.length ? bytesByAge[age - 1] : 0;
    }

    long survivorBytes() {
        return Arrays.stream(bytesByAge).sum();
    }

    JvmCollection.Occupancy after() {
        return Objects.requireNonNull(jvm.after());
    }
}
