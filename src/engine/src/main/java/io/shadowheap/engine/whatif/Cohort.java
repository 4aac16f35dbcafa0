package io.shadowheap.engine.whatif;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;

/** The bytes of one observed eden, and how many of them were left at each collection until the last were promoted. */
final class Cohort {
    /** The clock at its first and its last allocation. */
    final double from;

    final double to;

    /** For each collection, the age that its first bytes had then. */
    final DoubleArrayList ages = new DoubleArrayList();

    final DoubleArrayList survivingBytes = new DoubleArrayList();

    /** Whether the run saw it leave the young generation, or die there. */
    boolean settled;

    Cohort(double from, double to) {
        this.from = from;
        this.to = to;
    }

    double bytes() {
        return to - from;
    }

    int steps() {
        return ages.size();
    }

    double lastSurviving() {
        return survivingBytes.topDouble();
    }

    /** The greatest age that the JVM saw any of it at. */
    double horizon() {
        return ages.topDouble();
    }
}
