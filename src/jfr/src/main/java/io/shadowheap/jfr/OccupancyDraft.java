package io.shadowheap.jfr;

import io.shadowheap.events.JvmCollection.Occupancy;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** The heap on one side of a collection, from the general summary and the collector's own. */
final class OccupancyDraft {
    private @Nullable Long usedBytes;
    private @Nullable Long committedBytes;
    private @Nullable Long edenBytes;
    private @Nullable Long survivorBytes;

    void heap(RecordedEvent summary) {
        usedBytes = summary.getLong("heapUsed");
        committedBytes = summary.getLong("heapSpace.committedSize");
    }

    void g1(RecordedEvent summary) {
        edenBytes = summary.getLong("edenUsedSize");
        survivorBytes = summary.getLong("survivorUsedSize");
    }

    void parallel(RecordedEvent summary) {
        edenBytes = summary.getLong("edenSpace.used");
        survivorBytes = summary.getLong("fromSpace.used") + summary.getLong("toSpace.used");
    }

    boolean isKnown() {
        return usedBytes != null;
    }

    /** JFR does not tell humongous bytes from other old ones. */
    @Nullable
    Occupancy build() {
        if (usedBytes == null) {
            return null;
        }
        Long oldBytes =
                edenBytes == null || survivorBytes == null ? null : Math.max(0, usedBytes - edenBytes - survivorBytes);
        return new Occupancy(usedBytes, committedBytes, edenBytes, survivorBytes, oldBytes, null);
    }
}
