package io.shadowheap.agent.sample;

import io.shadowheap.events.WalkEnded;
import java.util.ArrayList;
import java.util.List;

/** Sums the samples that one walk reaches by their age, in two bands to each doubling. */
final class AgeCensus {
    private static final double FIRST_BAND_MICROS = 30_000;
    private static final int BANDS = 64;

    /** Of older samples so many were given up that the rest would stand for too much. */
    private static final double MAX_THINNING = 8;

    /** Samples from one opening of the hooks' gate rise and fall together. */
    private static final long SAME_DRAW_MICROS = 2_000;

    private final double[] bytes = new double[BANDS];
    private final double[] squares = new double[BANDS];
    private final long startMicros;
    private int bands;
    private long lastBornMicros;
    private double drawBytes;

    AgeCensus(long startMicros) {
        this.startMicros = startMicros;
        bands = bandOf(startMicros) + 1;
    }

    /** @param thinning how many samples of its age it stands for, since the keeper gave up the others */
    void add(Sample sample, double thinning) {
        if (sample.bornMicros < startMicros) {
            int band = bandOf(startMicros - sample.bornMicros);
            bands = thinning > MAX_THINNING ? Math.min(bands, band) : bands;
            double weight = sample.weightBytes * thinning;
            bytes[band] += weight;
            drawBytes = Math.abs(sample.bornMicros - lastBornMicros) < SAME_DRAW_MICROS ? drawBytes : 0;
            squares[band] += weight * (weight + 2 * drawBytes);
            drawBytes += weight;
            lastBornMicros = drawBytes == weight ? sample.bornMicros : lastBornMicros;
        }
    }

    List<WalkEnded.Reached> bands() {
        List<WalkEnded.Reached> reached = new ArrayList<>(bands);
        for (int band = 0; band < bands; band++) {
            reached.add(new WalkEnded.Reached(
                    Math.round(FIRST_BAND_MICROS * Math.pow(2, band / 2.0)), Math.round(bytes[band]), (int)
                            Math.round(bytes[band] * bytes[band] / Math.max(1, squares[band]))));
        }
        return reached;
    }

    private static int bandOf(long ageMicros) {
        double doublings = Math.log(Math.max(1, ageMicros / FIRST_BAND_MICROS)) / Math.log(2);
        return Math.min(BANDS - 1, (int) Math.ceil(2 * doublings));
    }
}
