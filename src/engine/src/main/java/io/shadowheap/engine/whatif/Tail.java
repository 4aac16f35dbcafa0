package io.shadowheap.engine.whatif;

/** The share of promoted bytes that is still alive, by the bytes allocated since. It is level within each of some steps. */
final class Tail {
    static final int STEPS = 64;

    /** The first step is this share of the usual eden, and three steps make a doubling. */
    private static final double FIRST_STEP = 0.125;

    private static final double STEPS_PER_DOUBLING = 3;

    private final double[] shares;
    private final double edenBytes;
    private final Line area;

    Tail(double[] shares, double edenBytes) {
        this.shares = shares;
        this.edenBytes = edenBytes;
        double[] ends = new double[STEPS + 1];
        double[] areas = new double[STEPS + 1];
        for (int step = 0; step < STEPS; step++) {
            ends[step + 1] = end(step, edenBytes);
            areas[step + 1] = areas[step] + shares[step] * (ends[step + 1] - ends[step]);
        }
        area = new Line(ends, areas);
    }

    private static double end(double step, double edenBytes) {
        return FIRST_STEP * edenBytes * Math.pow(2, step / STEPS_PER_DOUBLING);
    }

    static double middle(int step, double edenBytes) {
        return end(step - 0.5, edenBytes);
    }

    static int stepOf(double since, double edenBytes) {
        double doublings = Math.log(Math.max(1, since / (FIRST_STEP * edenBytes))) / Math.log(2);
        return Math.min(STEPS - 1, (int) Math.ceil(STEPS_PER_DOUBLING * doublings));
    }

    double share(int step) {
        return shares[step];
    }

    double at(double since) {
        return shares[stepOf(since, edenBytes)];
    }

    /** The integral of the share, from promotion on. */
    double area(double since) {
        return area.at(since);
    }
}
