package io.shadowheap.engine.whatif;

import io.shadowheap.engine.predict.PauseModel;
import io.shadowheap.events.JvmCollection;
import java.util.Arrays;
import java.util.List;

/** What pauses and markings cost the observed JVM around each point of the run. */
final class Costs {
    private static final int POOLED_COLLECTIONS = 5;

    // For a run that had no marking, or no full collection. They are of a thread or two on a server of today.
    private static final double MARKED_BYTES_PER_MILLI = 200_000;
    private static final double MARKING_PAUSE_MILLIS = 3;
    private static final double COMPACTED_BYTES_PER_MILLI = 400_000;

    private final Recorded recorded;
    private final double scale;
    private final Line fixedMillis;
    private final Line millisPerByte;
    private final double markingPauseMillis;
    private final double markingMillis;

    Costs(Recorded recorded, Cohorts cohorts, Guess guess) {
        this.recorded = recorded;
        scale = guess.of(0.85, 1, 1.15);
        List<Pause> pauses = recorded.pauses;
        double[] fixed = new double[pauses.size()];
        double[] copying = new double[fixed.length];
        double[] copied = new double[fixed.length];
        double[] counted = new double[fixed.length];
        for (int index = 0; index < fixed.length; index++) {
            Pause pause = pauses.get(index);
            if (!pause.isFull()) {
                copying[index] = PauseModel.copyingMillis(pause.jvm());
                fixed[index] = pause.jvm().pauseMillis() - copying[index];
                copied[index] = pause.survivorBytes() + cohorts.promotedBytes(index);
                counted[index] = 1;
            }
        }
        double[] clocks = pauses.stream().mapToDouble(Pause::clock).toArray();
        fixedMillis = new Line(clocks, pooled(fixed, counted));
        millisPerByte = new Line(clocks, pooled(copying, copied));
        markingPauseMillis = recorded.markings.stream()
                .mapToDouble(JvmCollection::pauseMillis)
                .average()
                .orElse(MARKING_PAUSE_MILLIS);
        markingMillis = recorded.markings.stream()
                .mapToDouble(JvmCollection::durationMillis)
                .max()
                .orElse(0);
    }

    private static double[] pooled(double[] amounts, double[] units) {
        double[] ratios = new double[amounts.length];
        for (int index = 0; index < ratios.length; index++) {
            int from = Math.max(0, index - POOLED_COLLECTIONS);
            int to = Math.min(ratios.length, index + POOLED_COLLECTIONS + 1);
            ratios[index] = Arrays.stream(amounts, from, to).sum()
                    / Math.max(1, Arrays.stream(units, from, to).sum());
        }
        return ratios;
    }

    /** A young collection, as far as the policy learns from it. */
    JvmCollection young(double clock, double edenBytes, double copiedBytes) {
        double copying = scale * millisPerByte.at(clock) * copiedBytes;
        double millis = copying + scale * fixedMillis.at(clock);
        var phase = new JvmCollection.Phase(PauseModel.COPY_PHASE, 1, false, copying);
        return new JvmCollection(
                0,
                JvmCollection.Kind.YOUNG,
                "",
                null,
                0,
                millis,
                millis,
                millis,
                null,
                null,
                null,
                false,
                List.of(),
                List.of(phase),
                List.of());
    }

    double markingPauseMillis() {
        return markingPauseMillis;
    }

    double markingMillis(double liveBytes) {
        return scale * Math.max(markingMillis, liveBytes / MARKED_BYTES_PER_MILLI);
    }

    double fullMillis(double liveBytes) {
        return scale * liveBytes / COMPACTED_BYTES_PER_MILLI;
    }
}
