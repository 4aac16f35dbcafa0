package io.shadowheap.engine.whatif;

import io.shadowheap.engine.heap.Header;
import java.util.ArrayList;
import java.util.List;

/** Follows each observed eden through the JVM's age tables. */
final class Cohorts {
    /** Promotion is counted in whole regions, so its rate is taken over so many collections on each side. */
    private static final int POOLED_COLLECTIONS = 4;

    private static final int TELLING_REGIONS = 8;

    private final List<Pause> pauses;
    private final long regionBytes;
    private final double hiddenRate;
    private final List<Cohort> all = new ArrayList<>();
    private final double[] promotedByPause;

    /** The part of each cohort that is still young; the youngest first. */
    private double[] young = new double[Header.MAX_AGE + 1];

    private double overflowShare;

    /** @param hiddenRate what survives of the objects that are promoted by age, where overflow hides it */
    Cohorts(Recorded recorded, double hiddenRate) {
        this.pauses = recorded.pauses;
        this.regionBytes = recorded.settings.regionBytes();
        this.hiddenRate = hiddenRate;
        promotedByPause = new double[pauses.size()];
        addLeadIn(pauses.get(0));
        for (int index = 0; index < pauses.size(); index++) {
            follow(index);
        }
        all.removeIf(cohort -> cohort.bytes() <= 0);
    }

    List<Cohort> all() {
        return all;
    }

    double promotedBytes(int pause) {
        return promotedByPause[pause];
    }

    /** The first age table holds objects from before the evidence begins. They are taken to have lived unchanged so far. */
    private void addLeadIn(Pause first) {
        double eden = first.edenBytes();
        int oldest = Header.MAX_AGE;
        while (oldest > 1 && first.bytesOfAge(oldest) == 0) {
            oldest--;
        }
        for (int age = oldest - 1; age >= 1; age--) {
            var cohort = new Cohort(-age * eden, (1 - age) * eden);
            young[age - 1] = Math.min(eden, first.bytesOfAge(age + 1));
            for (int step = 1; step <= age; step++) {
                cohort.ages.add(step * eden);
                cohort.survivingBytes.add(young[age - 1]);
            }
            all.add(cohort);
        }
    }

    private void follow(int index) {
        Pause pause = pauses.get(index);
        all.add(new Cohort(pause.clock() - pause.edenBytes(), pause.clock()));
        double[] before = new double[young.length];
        System.arraycopy(young, 0, before, 1, young.length - 1);
        before[0] = pause.edenBytes();
        double[] promoted = promotedByAge(index, before);
        young = new double[before.length];
        for (int age = 0; age < Math.min(before.length, all.size()); age++) {
            Cohort cohort = all.get(all.size() - 1 - age);
            if (!cohort.settled) {
                young[age] = age < pause.threshold() ? Math.min(before[age], pause.bytesOfAge(age + 1)) : 0;
                // What overflowed earlier is taken to fare as its young siblings do.
                double rate = before[age] == 0 ? 0 : Math.min(1, (young[age] + promoted[age]) / before[age]);
                cohort.survivingBytes.add(rate * (age == 0 ? cohort.bytes() : cohort.lastSurviving()));
                cohort.ages.add(pause.clock() - cohort.from);
                cohort.settled = young[age] == 0;
                promotedByPause[index] += promoted[age];
            }
        }
    }

    private double[] promotedByAge(int index, double[] before) {
        Pause pause = pauses.get(index);
        double[] promoted = new double[before.length];
        double rate = rateOfPromoted(index, before);
        double byAge = 0;
        for (int age = Math.max(1, pause.threshold()); age < before.length; age++) {
            promoted[age] = rate * before[age];
            byAge += promoted[age];
        }
        if (pause.isFull()) {
            promoted[0] = index == 0 ? 0 : before[0] * shareThatSurvivedEden(pauses.get(index - 1));
        } else if (pause.survivorsOverflowed() || pause.threshold() == 0) {
            if (pause.promotedBytes() != null && before[0] > 0) {
                overflowShare = Math.max(0, pause.promotedBytes() - byAge) / before[0];
            }
            spread(overflowShare * before[0], pause, before, promoted);
        }
        return promoted;
    }

    private static double shareThatSurvivedEden(Pause pause) {
        return pause.edenBytes() == 0 ? 0 : pause.bytesOfAge(1) / pause.edenBytes();
    }

    /** Overflow strikes all ages alike, but none can lose more than it had. */
    private static void spread(double overflow, Pause pause, double[] before, double[] promoted) {
        double left = overflow;
        for (int age = 1; age < Math.min(pause.threshold(), before.length); age++) {
            double kept = pause.bytesOfAge(age + 1);
            promoted[age] = Math.max(0, Math.min(before[age] - kept, overflow * kept / pause.survivorBytes()));
            left -= promoted[age];
        }
        promoted[0] = left;
    }

    /** The age table leaves out what is promoted, so the old generation's growth must tell how much of it was alive. */
    private double rateOfPromoted(int index, double[] before) {
        double due = 0;
        double grown = 0;
        int end = Math.min(pauses.size(), index + POOLED_COLLECTIONS + 1);
        for (int near = Math.max(1, index - POOLED_COLLECTIONS); near < end; near++) {
            Pause pause = pauses.get(near);
            if (pause.promotedBytes() != null && !pause.survivorsOverflowed()) {
                grown += pause.promotedBytes();
                for (int age = Math.max(1, pause.threshold()); age <= Header.MAX_AGE; age++) {
                    due += pauses.get(near - 1).bytesOfAge(age);
                }
            }
        }
        if (due > TELLING_REGIONS * regionBytes) {
            return Math.min(1, grown / due);
        }
        Pause pause = pauses.get(index);
        int oldest = Math.min(pause.threshold(), Header.MAX_AGE) - 1;
        if (pause.survivorsOverflowed()) {
            return hiddenRate;
        }
        return oldest < 1 || before[oldest] == 0 ? 1 : Math.min(1, pause.bytesOfAge(oldest + 1) / before[oldest]);
    }
}
