package io.shadowheap.engine.whatif;

import io.shadowheap.events.JvmCollection;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How much of the heap was alive through the run. No setting of the collector changes that. */
final class LiveBytes {
    private static final int LEAK_TROUGHS = 4;

    private final Line atMost;
    private final @Nullable Line marked;
    private final double[] troughs;

    LiveBytes(Evidence evidence, Recorded recorded) {
        List<Pause> pauses = recorded.pauses;
        double[] bounds = new double[pauses.size()];
        var lows = new DoubleArrayList();
        // What the JVM's next reclaiming left bounds all that came since the one before.
        double bound = Double.MAX_VALUE;
        for (int index = pauses.size() - 1; index >= 0; index--) {
            double used = pauses.get(index).after().usedBytes();
            if (endsReclaiming(pauses, index)) {
                bound = used;
                lows.add(0, used);
            }
            bounds[index] = Math.min(used, bound);
        }
        troughs = lows.toDoubleArray();
        if (troughs.length > 0) {
            // The garbage since the last one is not yet known as such.
            double lastTrough = troughs[troughs.length - 1];
            for (int index = pauses.size() - 1; !endsReclaiming(pauses, index); index--) {
                bounds[index] = Math.min(bounds[index], lastTrough);
            }
        }
        atMost = new Line(pauses.stream().mapToDouble(Pause::clock).toArray(), bounds);
        marked = evidence.markings().isEmpty()
                ? null
                : Line.through(
                        evidence.markings(),
                        marking -> recorded.clockByMicros.at(marking.micros()),
                        Evidence.Marking::liveBytes);
    }

    /** After a marking, the heap shrinks once whole regions are freed, and again in each mixed collection. */
    private static boolean endsReclaiming(List<Pause> pauses, int index) {
        return reclaims(pauses, index) && (index + 1 == pauses.size() || !reclaims(pauses, index + 1));
    }

    private static boolean reclaims(List<Pause> pauses, int index) {
        Pause pause = pauses.get(index);
        return pause.jvm().kind() != JvmCollection.Kind.YOUNG
                || (index > 0
                        && pause.after().usedBytes()
                                < 0.7 * pauses.get(index - 1).after().usedBytes()
                        && pause.survivorBytes() >= pauses.get(index - 1).survivorBytes() / 2);
    }

    /** Whether anything has told live old objects from dead ones. */
    boolean isKnown() {
        return marked != null || troughs.length > 0;
    }

    /** For a run without our markings: whether each of the JVM's last few reclaimings left clearly more. */
    boolean keepsRising() {
        int first = troughs.length - LEAK_TROUGHS;
        return marked == null
                && first >= 0
                && IntStream.range(first + 1, troughs.length)
                        .allMatch(index -> troughs[index] > 1.02 * troughs[index - 1]);
    }

    double at(double clock, Guess guess) {
        double most = atMost.at(clock);
        if (marked != null) {
            return Math.min(most, marked.at(clock) * guess.of(0.85, 1, 1.15));
        }
        return guess == Guess.SHORT_LIVES ? Math.min(most, isKnown() ? 0.7 * most : atMost.at(0)) : most;
    }

    double peak(List<Pause> pauses, Guess guess) {
        return pauses.stream()
                .mapToDouble(pause -> at(pause.clock(), guess))
                .max()
                .orElse(0);
    }
}
