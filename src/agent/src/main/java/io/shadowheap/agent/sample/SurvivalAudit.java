package io.shadowheap.agent.sample;

import io.shadowheap.events.JvmCollection;

/** Notices when much more survives eden than samples explain, as when an unhooked site's objects begin to live. */
final class SurvivalAudit {
    private static final long WINDOW_MICROS = 20_000_000;
    private static final double TOLERATED_RATIO = 1.4;

    /** Below this share of eden, survivors are too few for samples to count, and the agent's own are among them. */
    private static final double NOTABLE_SURVIVAL = 0.01;

    private long windowEndMicros = WINDOW_MICROS;
    private long estimatedBytes;
    private long survivedBytes;
    private long edenBytes;

    void estimated(long survivingBytes) {
        estimatedBytes += survivingBytes;
    }

    void reported(JvmCollection collection) {
        JvmCollection.Occupancy before = collection.before();
        if (before != null
                && before.edenBytes() != null
                && !collection.bytesByAge().isEmpty()) {
            survivedBytes += collection.bytesByAge().get(0);
            edenBytes += before.edenBytes();
        }
    }

    boolean findsSurvivorsMissing(long nowMicros) {
        if (nowMicros < windowEndMicros) {
            return false;
        }
        boolean missing = survivedBytes > TOLERATED_RATIO * estimatedBytes + NOTABLE_SURVIVAL * edenBytes;
        windowEndMicros = nowMicros + WINDOW_MICROS;
        estimatedBytes = 0;
        survivedBytes = 0;
        edenBytes = 0;
        return missing;
    }
}
