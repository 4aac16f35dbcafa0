package io.shadowheap.engine.whatif;

import java.util.ArrayList;
import java.util.List;

/** For any stretch of the run's allocation, how much of it is alive at any later time. */
final class Survival {
    private final double[] ends;
    private final List<Curve> curves = new ArrayList<>();
    private final double earlyExponent;

    /**
     * One cohort's share alive, summed over age.
     *
     * @param briefBytes what its first collection found alive only because it was new
     * @param lasting the area of all the rest, up to the horizon
     */
    private record Curve(Cohort cohort, double briefBytes, Line lasting, Tail tail) {}

    /** @param earlyExponent how the brief bytes spread over an eden: 0 if all are the very newest, 1 if evenly */
    Survival(List<Cohort> cohorts, Tails tails, Guess guess, double earlyExponent) {
        this.earlyExponent = earlyExponent;
        ends = cohorts.stream().mapToDouble(cohort -> cohort.to).toArray();
        List<Tail> tailByEra = tails.of(guess);
        double lastingShare = 1;
        for (Cohort cohort : cohorts) {
            lastingShare = cohort.steps() > 1 ? lastingShare(cohort) : lastingShare;
            curves.add(curve(cohort, lastingShare, tailByEra.get(tails.eraOf(cohort))));
        }
    }

    /** Of eden's survivors, those that die no faster than they do later. */
    static double lastingShare(Cohort cohort) {
        double first = cohort.survivingBytes.getDouble(0);
        double second = cohort.survivingBytes.getDouble(1);
        double third = cohort.steps() > 2 ? cohort.survivingBytes.getDouble(2) : second;
        return first == 0 || third == 0
                ? second / Math.max(1, first)
                : Math.min(1, second * Math.min(2, second / third) / first);
    }

    private static Curve curve(Cohort cohort, double lastingShare, Tail tail) {
        double[] ages = new double[cohort.steps() + 1];
        double[] areas = new double[ages.length];
        for (int step = 0; step < cohort.steps(); step++) {
            ages[step + 1] = cohort.ages.getDouble(step);
            double share = cohort.survivingBytes.getDouble(step) / cohort.bytes() * (step == 0 ? lastingShare : 1);
            areas[step + 1] = areas[step] + share * (ages[step + 1] - ages[step]);
        }
        return new Curve(cohort, cohort.survivingBytes.getDouble(0) * (1 - lastingShare), new Line(ages, areas), tail);
    }

    double start() {
        return curves.get(0).cohort.from;
    }

    double aliveBytes(double bornFrom, double bornTo, double now) {
        double bytes = 0;
        for (int index = Line.firstAbove(ends, bornFrom); index < ends.length; index++) {
            Curve curve = curves.get(index);
            if (curve.cohort.from >= bornTo) {
                break;
            }
            bytes += area(curve, now - Math.max(bornFrom, curve.cohort.from))
                    - area(curve, now - Math.min(bornTo, curve.cohort.to));
        }
        return Math.min(bornTo - bornFrom, bytes);
    }

    /** Of the bytes that are old enough for the run to show it, the share that reaches an age. */
    double shareAlive(double age) {
        double alive = 0;
        double born = 0;
        double width = age / 10;
        for (Curve curve : curves) {
            if (curve.cohort.from + age <= ends[ends.length - 1]) {
                alive += (area(curve, age + width) - area(curve, age - width)) / (2 * width) * curve.cohort.bytes();
                born += curve.cohort.bytes();
            }
        }
        return Math.min(1, alive / Math.max(1, born));
    }

    /** What becomes of a cohort's promoted bytes. */
    Tail tailAt(double clock) {
        return curves.get(Math.min(ends.length - 1, Line.firstAbove(ends, clock))).tail;
    }

    private double area(Curve curve, double age) {
        Cohort cohort = curve.cohort;
        double area = curve.lasting.at(age);
        if (age > cohort.horizon()) {
            area += cohort.lastSurviving() / cohort.bytes() * curve.tail.area(age - cohort.horizon());
        }
        if (age > 0) {
            area += curve.briefBytes * (age >= cohort.bytes() ? 1 : Math.pow(age / cohort.bytes(), earlyExponent));
        }
        return area;
    }
}
