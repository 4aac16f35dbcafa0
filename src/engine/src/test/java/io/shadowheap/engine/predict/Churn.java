package io.shadowheap.engine.predict;

import java.util.Random;

/** A program whose objects live for changing lengths of time, so that G1 keeps adapting. */
public final class Churn {
    private static final Object[] RING = new Object[40_000];
    private static volatile Object sink;

    private Churn() {}

    public static void main(String[] args) throws InterruptedException {
        var random = new Random(1);
        for (int phase = 0; phase < 24; phase++) {
            int kept = phase % 3 == 2 ? RING.length : 500 << (phase % 4);
            int odds = phase % 3 == 2 ? 2 : 4 << (phase % 5);
            for (int i = 0; i < 250_000; i++) {
                byte[] made = new byte[400];
                sink = made;
                if (random.nextInt(odds) == 0) {
                    RING[random.nextInt(kept)] = made;
                }
                if (kept == RING.length && i % 800 == 0) {
                    Thread.sleep(1); // At full speed the old generation grows so fast that the threshold is always 0.
                }
            }
        }
    }
}
