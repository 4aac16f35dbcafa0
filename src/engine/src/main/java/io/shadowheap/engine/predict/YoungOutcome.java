package io.shadowheap.engine.predict;

import io.shadowheap.events.JvmCollection;

/**
 * What became of the young generation in one cycle.
 *
 * @param survivingBytes of eden
 * @param bytesByAge the age table afterwards; index 0 holds age 1
 */
public record YoungOutcome(
        Basis basis,
        long edenBytes,
        long survivingBytes,
        long copiedBytes,
        long promotedBytes,
        long[] bytesByAge,
        SurvivalRates eden,
        SurvivalRates survivor) {

    public enum Basis {
        OBJECTS,
        SAMPLES,
        JVM,
        NONE
    }

    public static final YoungOutcome UNKNOWN =
            new YoungOutcome(Basis.NONE, 0, 0, 0, 0, new long[0], SurvivalRates.NONE, SurvivalRates.NONE);

    /** From the JVM's own figures, which say how much of eden survived only if they include the age table. */
    public static YoungOutcome of(JvmCollection collection, PolicySettings settings) {
        JvmCollection.Occupancy before = collection.before();
        JvmCollection.Occupancy after = collection.after();
        if (before == null || after == null || before.edenBytes() == null) {
            return UNKNOWN;
        }
        long eden = before.edenBytes();
        long promoted = before.oldBytes() == null || after.oldBytes() == null
                ? 0
                : Math.max(0, after.oldBytes() - before.oldBytes());
        long[] ages =
                collection.bytesByAge().stream().mapToLong(Long::longValue).toArray();
        long copied = promoted + (after.survivorBytes() == null ? 0 : after.survivorBytes());
        if (ages.length == 0 || eden <= 0) {
            return new YoungOutcome(
                    Basis.NONE, eden, 0, copied, promoted, ages, SurvivalRates.NONE, SurvivalRates.NONE);
        }
        long survivors = before.survivorBytes() == null ? 0 : before.survivorBytes();
        return new YoungOutcome(
                Basis.JVM,
                eden,
                ages[0],
                copied,
                promoted,
                ages,
                uniform(ages[0], eden, settings),
                uniform(copied - ages[0], survivors, settings));
    }

    private static SurvivalRates uniform(long survivingBytes, long bytes, PolicySettings settings) {
        return bytes <= 0
                ? SurvivalRates.NONE
                : SurvivalRates.uniform(
                        Math.min(Policy.MAX_AGES, settings.regionsFor(bytes)),
                        Math.max(0, Math.min(1, (double) survivingBytes / bytes)));
    }
}
