package io.shadowheap.engine.whatif;

import io.shadowheap.engine.predict.Policy;

/** The old generation of a replay: it fills by promotion, is marked when the policy says so, and gives its garbage back. */
final class OldGeneration {
    /** G1 leaves a region alone if more than this share of it is live. */
    private static final double MAX_LIVE_SHARE = 0.85;

    private static final int PARTS = 8;

    private final Model model;
    private final Policy policy;
    private double usedBytes;
    private double promotedSinceReclaim;
    private double reclaimedClock;
    private double markingEndMicros = Double.NaN;
    private double markingStartMicros;
    private double garbageAtStart;
    private long markings;

    OldGeneration(Model model, Policy policy, double usedBytes) {
        this.model = model;
        this.policy = policy;
        this.usedBytes = usedBytes;
    }

    double usedBytes() {
        return usedBytes;
    }

    long markings() {
        return markings;
    }

    /** Humongous objects come without promotion, and show only in the live bytes. */
    void grow(double promotedBytes, double liveBytes) {
        usedBytes = Math.max(usedBytes + promotedBytes, liveBytes);
        promotedSinceReclaim += promotedBytes;
    }

    /** Returns whether a marking began. */
    boolean markIfDue(double micros, double liveBytes, boolean forced) {
        if (!Double.isNaN(markingEndMicros) || (!forced && usedBytes <= policy.markingThresholdBytes())) {
            return false;
        }
        markings++;
        markingStartMicros = micros;
        markingEndMicros = micros + model.costs().markingMillis(liveBytes) * 1000;
        garbageAtStart = usedBytes - liveBytes;
        return true;
    }

    /** Frees what a marking has found by now, and returns the live bytes that mixed collections copy for it. */
    double reclaimIfMarked(double clock, double micros) {
        if (!(micros >= markingEndMicros)) {
            return 0;
        }
        policy.markingThreshold().recordMarking((micros - markingStartMicros) / 1e6);
        Tail tail = model.survival().tailAt(clock);
        double wholeRegions = 0;
        double copied = 0;
        for (int part = 0; part < PARTS; part++) {
            double live = tail.at((clock - reclaimedClock) * (part + 0.5) / PARTS);
            wholeRegions += live < 0.01 ? promotedSinceReclaim / PARTS : 0;
            copied += live < MAX_LIVE_SHARE ? live * promotedSinceReclaim / PARTS : 0;
        }
        wholeRegions = Math.min(wholeRegions, garbageAtStart);
        double scattered = garbageAtStart - wholeRegions;
        double byMixed = Math.max(0, scattered - policy.settings().maxHeapBytes() * Policy.WASTE_PERCENT / 100.0);
        reset(usedBytes - wholeRegions - byMixed, clock);
        return byMixed == 0 ? 0 : copied * byMixed / scattered;
    }

    void reset(double bytes, double clock) {
        usedBytes = bytes;
        promotedSinceReclaim = 0;
        reclaimedClock = clock;
        markingEndMicros = Double.NaN;
    }
}
