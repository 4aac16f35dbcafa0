package io.shadowheap.engine.simulation;

import io.shadowheap.engine.work.Crew;
import java.util.Arrays;
import java.util.Random;

/** Workers that all run on the caller's thread, one step at a time, in an order that a seed decides. */
final class SteppedCrew implements Crew {
    private static final int MAX_IDLE_STEPS = 100_000;

    private final int size;
    private final Random random;
    private SteppedShift background;

    SteppedCrew(int size, Random random) {
        this.size = size;
        this.random = random;
    }

    /** Gives the background work some steps. */
    void pump(int steps) {
        for (int i = 0; i < steps && background != null; i++) {
            background.step();
        }
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Shift start(Steps steps) {
        if (background != null) {
            throw new AssertionError("two shifts at once");
        }
        background = new SteppedShift(steps);
        return background;
    }

    @Override
    public void complete(Steps steps) {
        if (background != null) {
            throw new AssertionError("a pause while the background runs");
        }
        new SteppedShift(steps).finish();
    }

    private final class SteppedShift implements Shift {
        private final Steps steps;
        private final boolean[] done = new boolean[size];
        private final int[] eagerness = new int[size];
        private int running = size;

        SteppedShift(Steps steps) {
            this.steps = steps;
            Arrays.setAll(eagerness, worker -> 1 << random.nextInt(4));
        }

        /** Returns whether any worker got on. */
        boolean step() {
            int worker = random.nextInt(size);
            boolean moved = false;
            for (int turn = random.nextInt(eagerness[worker]); turn >= 0 && !done[worker]; turn--) {
                Progress progress = steps.step(worker);
                moved |= progress != Progress.WAITING;
                if (progress == Progress.DONE) {
                    done[worker] = true;
                    running--;
                }
            }
            return moved;
        }

        @Override
        public long stop() {
            step(); // Real workers, too, are in the middle of a step when they are asked to stop.
            background = null;
            return 0;
        }

        @Override
        public long finish() {
            for (int idle = 0; running > 0; idle = step() ? 0 : idle + 1) {
                if (idle > MAX_IDLE_STEPS) {
                    throw new AssertionError("the workers wait for each other forever");
                }
            }
            background = null;
            return 0;
        }
    }
}
