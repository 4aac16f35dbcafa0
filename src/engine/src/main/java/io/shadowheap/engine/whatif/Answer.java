package io.shadowheap.engine.whatif;

import io.shadowheap.engine.predict.PolicySettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What G1 would have done over a stretch of a run under other settings, and without the agent. The true figures are expected
 * between {@code low} and {@code high}.
 *
 * @param fullCollectionRisk {@code low}, {@code possible} or {@code likely}
 * @param fromMicros the stream's time at the stretch's first collection
 * @param basis sentences on what the answer rests on
 * @param survival the share of allocated bytes that is alive at each age
 */
public record Answer(
        Settings settings,
        long youngCollections,
        long copiedBytes,
        long promotedBytes,
        double pauseMillis,
        double longestPauseMillis,
        long markings,
        long fullCollections,
        String fullCollectionRisk,
        Totals low,
        Totals high,
        Totals observed,
        Settings observedSettings,
        long fromMicros,
        long toMicros,
        long allocatedBytes,
        List<String> basis,
        List<Advice> advice,
        List<Alive> survival) {

    /**
     * @param youngBytes null if the pause goal decides it
     * @param markingPercent null if G1 adapts it
     */
    public record Settings(
            long heapBytes,
            @Nullable Long youngBytes,
            double pauseGoalMillis,
            int maxTenuringThreshold,
            @Nullable Integer markingPercent) {

        static Settings of(PolicySettings policy) {
            return new Settings(
                    policy.maxHeapBytes(),
                    policy.fixedYoungBytes() == 0 ? null : Long.valueOf(policy.fixedYoungBytes()),
                    policy.pauseGoalMillis(),
                    policy.maxTenuringThreshold(),
                    policy.fixedMarkingPercent() == 0 ? null : Integer.valueOf(policy.fixedMarkingPercent()));
        }
    }

    /**
     * @param kind {@code heap}, {@code early-promotion}, {@code survivor-overflow} or {@code humongous-churn}
     * @param flags to paste; empty if none is advised
     * @param sites the lines behind it, the heaviest first
     */
    public record Advice(String kind, String message, List<String> flags, List<String> sites) {}

    /** @param ageBytes how much has been allocated since */
    public record Alive(long ageBytes, double share, double low, double high) {}

    public Totals predicted() {
        return new Totals(
                youngCollections,
                copiedBytes,
                promotedBytes,
                pauseMillis,
                longestPauseMillis,
                markings,
                fullCollections);
    }
}
