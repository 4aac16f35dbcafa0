package io.shadowheap.engine.whatif;

import io.shadowheap.engine.heap.Header;
import io.shadowheap.engine.predict.PolicySettings;
import io.shadowheap.engine.report.SiteStats;
import io.shadowheap.engine.report.Wording;
import io.shadowheap.events.JvmCollection;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the smallest heap that serves, and what in the observed run makes the collector work for nothing. */
final class Advisor {
    private static final double USUAL_OVERHEAD_PERCENT = 5;
    private static final double PAUSES_OVER_GOAL = 0.05;
    private static final double HEAP_STEP = 1.2;
    private static final long MEGABYTE = 1 << 20;
    private static final long SMALLEST_HEAP_BYTES = 32 * MEGABYTE;

    /** A habit counts once this share of the collections shows it. */
    private static final double OFTEN = 0.2;

    private static final int MAX_SITES = 3;

    private final Evidence evidence;
    private final Model likeliest;
    private final Model cautious;
    private final Recorded recorded;
    private final PolicySettings asked;
    private final boolean leaking;

    Advisor(Evidence evidence, List<Model> models, PolicySettings asked, boolean leaking) {
        this.evidence = evidence;
        this.likeliest = models.get(Guess.LIKELIEST.ordinal());
        this.cautious = models.get(Guess.LONG_LIVES.ordinal());
        this.recorded = likeliest.recorded();
        this.asked = asked;
        this.leaking = leaking;
    }

    List<Answer.Advice> advise(@Nullable Double overheadPercent) {
        return Stream.of(
                        Optional.of(heap(Objects.requireNonNullElse(overheadPercent, USUAL_OVERHEAD_PERCENT))),
                        earlyPromotion(),
                        survivorOverflow(),
                        humongousChurn())
                .flatMap(Optional::stream)
                .toList();
    }

    private Answer.Advice heap(double overheadPercent) {
        if (leaking) {
            return heapAdvice("No heap size is advised, because this heap keeps growing.", List.of());
        }
        if (recorded.mutatorMillis() < 1) {
            return heapAdvice("No heap size is advised, because the log has no times.", List.of());
        }
        double live = cautious.live().peak(recorded.pauses, Guess.LONG_LIVES);
        double budgetMillis = recorded.mutatorMillis() * overheadPercent / (100 - overheadPercent);
        String goals = "19 of 20 pauses within " + Math.round(asked.pauseGoalMillis()) + " ms and all of them within "
                + BigDecimal.valueOf(overheadPercent).stripTrailingZeros().toPlainString() + "% of the time";
        String caution = evidence.hasSamples()
                ? ""
                : " This takes promoted objects to live long; a run with the agent would tell.";
        long largest = rounded(Math.max(8 * live, 2.0 * recorded.settings.maxHeapBytes()));
        for (long heap = rounded(Math.max(SMALLEST_HEAP_BYTES, live * 1.3));
                heap <= largest;
                heap = rounded(heap * HEAP_STEP)) {
            var question = new Question(null, heap, asked.pauseGoalMillis(), asked.maxTenuringThreshold(), null, null);
            var replay = new Replay(cautious, recorded.settingsFor(question), heap);
            boolean finished = replay.runWhile(
                    going -> going.fullCollectionsForRoom() == 0 && going.isWithin(budgetMillis) && !going.isTooLong());
            // A heap far smaller than the observed one is judged by the part of the run that there is time for.
            double share = finished ? 1 : replay.shareDone();
            if ((finished || replay.isTooLong())
                    && replay.pauseMillis() <= budgetMillis * share
                    && replay.shareOfPausesAbove(asked.pauseGoalMillis()) <= PAUSES_OVER_GOAL) {
                return heapAdvice(
                        "A heap of " + Wording.bytes(heap) + " is the smallest that keeps " + goals
                                + ", with no full collection, at this load. "
                                + "It allows for " + Wording.bytes(live) + " live and "
                                + Math.round(replay.totals().youngCollections() / share) + " young collections."
                                + (finished
                                        ? ""
                                        : " It is judged by its first " + Replay.MAX_COLLECTIONS + " collections.")
                                + caution
                                + (recorded.settingsFor(Question.AS_IT_IS).fixedYoungBytes() > 0
                                        ? " Leave out any fixed young size."
                                        : ""),
                        flags(heap));
            }
        }
        return heapAdvice(
                "No heap up to " + Wording.bytes(largest) + " keeps " + goals
                        + ". Allow more of either, or let less survive." + caution,
                List.of());
    }

    private static Answer.Advice heapAdvice(String message, List<String> flags) {
        return new Answer.Advice("heap", message, flags, List.of());
    }

    private List<String> flags(long heapBytes) {
        var flags = new ArrayList<>(List.of(
                "-Xms" + heapBytes / MEGABYTE + "m",
                "-Xmx" + heapBytes / MEGABYTE + "m",
                "-XX:MaxGCPauseMillis=" + Math.round(asked.pauseGoalMillis())));
        if (asked.maxTenuringThreshold() != Header.MAX_AGE) {
            flags.add("-XX:MaxTenuringThreshold=" + asked.maxTenuringThreshold());
        }
        return flags;
    }

    /** Up, to four binary digits. */
    private static long rounded(double bytes) {
        long unit = Long.highestOneBit((long) bytes) / 8;
        return (long) Math.ceil(bytes / unit) * unit;
    }

    private Optional<Answer.Advice> earlyPromotion() {
        int[] thresholds = recorded.pauses.stream()
                .filter(pause -> !pause.isFull() && pause.threshold() < recorded.settings.maxTenuringThreshold())
                .mapToInt(Pause::threshold)
                .sorted()
                .toArray();
        if (thresholds.length < OFTEN * recorded.pauses.size()) {
            return Optional.empty();
        }
        int usual = thresholds[thresholds.length / 2];
        double staying =
                likeliest.survival().tailAt(recorded.last().clock() / 2).at(Header.MAX_AGE * recorded.meanEdenBytes());
        boolean seen = !evidence.markings().isEmpty();
        if (seen && staying > 0.5) {
            return Optional.empty();
        }
        return Optional.of(new Answer.Advice(
                "early-promotion",
                "In " + ofAll(thresholds.length) + " the JVM lowered the age of promotion, mostly to " + usual
                        + ", for want of survivor space"
                        + (seen
                                ? ", and about " + Math.round(100 * (1 - staying))
                                        + "% of what it promoted died soon after"
                                : "")
                        + ". A larger young generation would let more die young.",
                List.of(),
                sites(site -> survived(site, usual + 1))));
    }

    private Optional<Answer.Advice> survivorOverflow() {
        long overflows =
                recorded.pauses.stream().filter(Pause::survivorsOverflowed).count();
        if (overflows < OFTEN * recorded.pauses.size()) {
            return Optional.empty();
        }
        return Optional.of(new Answer.Advice(
                "survivor-overflow",
                "In " + ofAll(overflows)
                        + " the survivor space was full, so the rest went straight to the old generation."
                        + " A larger young generation, or a lower -XX:SurvivorRatio, gives it more room.",
                List.of(),
                sites(site -> survived(site, 1))));
    }

    /** JFR counts humongous objects as old, so they show as old bytes that came between two collections. */
    private Optional<Answer.Advice> humongousChurn() {
        double allocated = 0;
        long caused = 0;
        for (int index = 1; index < recorded.pauses.size(); index++) {
            JvmCollection collection = recorded.pauses.get(index).jvm();
            allocated += Math.max(
                    0,
                    outsideYoung(Objects.requireNonNull(collection.before()))
                            - outsideYoung(recorded.pauses.get(index - 1).after()));
            caused += "G1 Humongous Allocation".equals(collection.cause()) ? 1 : 0;
        }
        double kept = Math.max(
                0,
                outsideYoung(recorded.last().after())
                        - outsideYoung(recorded.pauses.get(0).after()));
        if (allocated - kept < 0.05 * recorded.last().clock() && caused < OFTEN * recorded.pauses.size()) {
            return Optional.empty();
        }
        return Optional.of(new Answer.Advice(
                "humongous-churn",
                "About " + Wording.bytes(allocated) + " went into short-lived objects of more than "
                        + Wording.bytes(recorded.settings.regionBytes() / 2.0) + ", which set off " + ofAll(caused)
                        + ". Reuse or split them, or raise -XX:G1HeapRegionSize above twice their size."
                        + " Predictions repeat those collections as they were.",
                List.of(),
                sites(SiteStats::humongousBytes)));
    }

    private static long outsideYoung(JvmCollection.Occupancy heap) {
        return Objects.requireNonNullElse(heap.oldBytes(), 0L) + Objects.requireNonNullElse(heap.humongousBytes(), 0L);
    }

    private String ofAll(long collections) {
        return collections + " of " + recorded.pauses.size() + " collections";
    }

    private static long survived(SiteStats site, int collections) {
        return collections <= site.survivedBytes().size() ? site.survivedBytes().get(collections - 1) : 0;
    }

    private List<String> sites(ToLongFunction<SiteStats> bytes) {
        Map<String, Long> bySite = evidence.sites().stream()
                .filter(site -> !site.stack().isEmpty() && bytes.applyAsLong(site) > 0)
                .collect(Collectors.groupingBy(SiteStats::site, Collectors.summingLong(bytes)));
        return bySite.keySet().stream()
                .sorted(Comparator.<String, Long>comparing(bySite::get)
                        .reversed()
                        .thenComparing(Function.identity()))
                .limit(MAX_SITES)
                .toList();
    }
}
