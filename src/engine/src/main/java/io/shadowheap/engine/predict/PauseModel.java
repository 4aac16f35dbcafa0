package io.shadowheap.engine.predict;

import io.shadowheap.engine.checkpoint.Archive;
import io.shadowheap.events.JvmCollection;

/** What a pause would cost the observed JVM: learnt from its own collections, and otherwise these defaults. */
public final class PauseModel {
    private static final double DEFAULT_FIXED_MILLIS = 5;
    private static final double DEFAULT_MILLIS_PER_BYTE = 1.0 / (1 << 20);
    private static final double SEED_MILLIS_PER_BYTE_17 = 0.00003;
    private static final double SEED_MILLIS_PER_BYTE_25 = 0.000003;
    private static final double MILLIS_PER_CARD = 0.0005;
    private static final double MILLIS_PER_REGION = 0.001;

    /** Below this, a pause is mostly overhead, and says little about copying. */
    private static final long TELLING_BYTES = 256 << 10;

    private static final String COPY_PHASE = "Evacuate Collection Set";
    private static final double USUAL_COPY_SHARE = 0.8;

    private final DecayingSequence fixedMillis = new DecayingSequence();
    private final DecayingSequence millisPerByte = new DecayingSequence();

    /** Starts as cautiously as G1, whose young generation takes about 18 collections to grow on JDK 17, and 8 on 25. */
    public void seed(boolean jdk17) {
        fixedMillis.add(DEFAULT_FIXED_MILLIS);
        millisPerByte.add(jdk17 ? SEED_MILLIS_PER_BYTE_17 : SEED_MILLIS_PER_BYTE_25);
    }

    public void learn(JvmCollection collection, long copiedBytes) {
        learn(collection.pauseMillis(), copyingMillis(collection), copiedBytes);
    }

    public void learn(double pauseMillis, double copyingMillis, long copiedBytes) {
        boolean telling = copiedBytes >= TELLING_BYTES;
        if (telling) {
            millisPerByte.add(copyingMillis / copiedBytes);
        }
        fixedMillis.add(Math.max(0, pauseMillis - (telling ? copyingMillis : 0)));
    }

    /** The part of a young pause that grows with what survives. */
    public static double copyingMillis(JvmCollection collection) {
        return collection.phases().stream()
                .filter(phase -> phase.name().equalsIgnoreCase(COPY_PHASE))
                .mapToDouble(JvmCollection.Phase::millis)
                .findFirst()
                .orElse(collection.pauseMillis() * USUAL_COPY_SHARE);
    }

    public double fixedMillis() {
        return fixedMillis.predictOr(DEFAULT_FIXED_MILLIS);
    }

    /** What some regions add to a pause. */
    public double millis(int regions, double copiedBytes, long cards) {
        return regions * MILLIS_PER_REGION
                + copiedBytes * millisPerByte.predictOr(DEFAULT_MILLIS_PER_BYTE)
                + cards * MILLIS_PER_CARD;
    }

    void transfer(Archive archive) {
        fixedMillis.transfer(archive);
        millisPerByte.transfer(archive);
    }
}
