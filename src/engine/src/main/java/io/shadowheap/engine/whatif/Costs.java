package io.shadowheap.engine.whatif;

import io.shadowheap.engine.predict.PauseModel;
import io.shadowheap.events.JvmCollection;
import java.util.Arrays;
import java.util.List;

/** What pauses and markings cost the observed JVM around each point of the run. */
final class Costs {
    private static final int POOLED_COLLECTIONS = 7;

    /** An evacuation takes about this long with nothing to copy. */
    private static final double ROOTS_MILLIS = 0.2;

    // A pause takes twice as long whenever another thread wants a worker's core, as the agent and its compiling often
    // do. So only a share of what a pause took beyond an undisturbed one is put down to the application.
    private static final double UNDISTURBED_QUANTILE = 0.2;
    private static final double SHARE_WITHOUT_AGENT = 0.3;

    /** A rare stall says nothing about other collections. */
    private static final double MAX_DISTURBANCE = 3;

    private static final double LEAST_COPIED_BYTES = 64 << 10;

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
        List<Pause> young = pauses.stream().filter(pause -> !pause.isFull()).toList();
        double[] fixed = new double[young.size()];
        double[] perByte = new double[young.size()];
        for (int index = 0, next = 0; index < pauses.size(); index++) {
            Pause pause = pauses.get(index);
            if (!pause.isFull()) {
                double evacuation = PauseModel.copyingMillis(pause.jvm());
                double copying = evacuation - Math.min(ROOTS_MILLIS, evacuation / 2);
                double others = pause.jvm().pauseMillis() - copying - recorded.agent.millisOf(pause.jvm());
                fixed[next] = Math.max(0, others);
                perByte[next++] =
                        copying / Math.max(LEAST_COPIED_BYTES, pause.survivorBytes() + cohorts.promotedBytes(index));
            }
        }
        double[] clocks = young.stream().mapToDouble(Pause::clock).toArray();
        double share = recorded.agent.wasThere() ? SHARE_WITHOUT_AGENT : 1;
        fixedMillis = new Line(clocks, calmed(fixed, share));
        millisPerByte = new Line(clocks, calmed(perByte, share));
        markingPauseMillis = recorded.markings.stream()
                .mapToDouble(JvmCollection::pauseMillis)
                .average()
                .orElse(MARKING_PAUSE_MILLIS);
        markingMillis = recorded.markings.stream()
                .mapToDouble(JvmCollection::durationMillis)
                .max()
                .orElse(0);
    }

    private static double[] calmed(double[] figures, double share) {
        double[] calmed = new double[figures.length];
        for (int index = 0; index < calmed.length; index++) {
            double[] near = Arrays.copyOfRange(
                    figures,
                    Math.max(0, index - POOLED_COLLECTIONS),
                    Math.min(calmed.length, index + POOLED_COLLECTIONS + 1));
            Arrays.sort(near);
            double undisturbed = near[(int) (UNDISTURBED_QUANTILE * near.length)];
            calmed[index] =
                    undisturbed + share * (Math.min(figures[index], MAX_DISTURBANCE * undisturbed) - undisturbed);
        }
        return calmed;
    }

    double copyingMillis(double clock, double copiedBytes) {
        return scale * millisPerByte.at(clock) * copiedBytes;
    }

    /** The rest of a young pause. */
    double fixedMillis(double clock) {
        return scale * fixedMillis.at(clock);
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
