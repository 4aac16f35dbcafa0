package io.shadowheap.engine.whatif;

import io.shadowheap.engine.predict.Policy;
import io.shadowheap.engine.predict.PolicySettings;
import io.shadowheap.engine.report.Wording;
import io.shadowheap.events.JvmCollection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Answers a question from a run's evidence, with a range, or refuses it. */
public final class WhatIf {
    /** If the evidence allows copied bytes this many times apart, a figure would only mislead. */
    private static final double MAX_SPREAD = 2.5;

    private static final double CROWDED_HEAP = 0.85;
    private static final double AGE_STEP = Math.sqrt(2);

    private final Evidence evidence;
    private final Recorded recorded;
    private final List<Model> models;
    private final Model likeliest;
    private final PolicySettings observed;

    private WhatIf(Evidence evidence) {
        this.evidence = evidence;
        recorded = new Recorded(evidence);
        models = Model.of(evidence, recorded);
        likeliest = models.get(Guess.LIKELIEST.ordinal());
        observed = recorded.settingsFor(Question.AS_IT_IS);
    }

    /** @throws Refusal if the question is beyond the evidence */
    public static Answer answer(Evidence evidence, Question question) {
        return new WhatIf(evidence).answer(question);
    }

    private Answer answer(Question question) {
        PolicySettings settings = recorded.settingsFor(question);
        requireRoom(question, settings);
        long capacity = question.heapBytes() == null ? recorded.committedBytes() : settings.maxHeapBytes();
        List<Replay> replays =
                models.stream().map(model -> replay(model, settings, capacity)).toList();
        Totals predicted = replays.get(Guess.LIKELIEST.ordinal()).totals();
        Totals least = replays.stream().map(Replay::totals).reduce(predicted, (a, b) -> a.combine(b, Math::min));
        Totals most = replays.stream().map(Replay::totals).reduce(predicted, (a, b) -> a.combine(b, Math::max));
        requireLifetimes(settings, capacity);
        return new Answer(
                Answer.Settings.of(settings),
                predicted.youngCollections(),
                predicted.copiedBytes(),
                predicted.promotedBytes(),
                predicted.pauseMillis(),
                predicted.longestPauseMillis(),
                predicted.markings(),
                predicted.fullCollections(),
                risk(replays),
                widened(least, settings, -1),
                widened(most, settings, 1),
                observedTotals(),
                Answer.Settings.of(observed),
                recorded.pauses.get(0).jvm().startMicros(),
                recorded.last().jvm().startMicros(),
                Math.round(recorded.last().clock()),
                basis(),
                new Advisor(evidence, models, settings, isLeaking()).advise(question.overheadPercent()),
                survival());
    }

    private boolean isLeaking() {
        return evidence.leaking() || likeliest.live().keepsRising();
    }

    private void requireRoom(Question question, PolicySettings settings) {
        if (settings.fixedYoungBytes() >= settings.maxHeapBytes()) {
            throw new Refusal("a young size of " + Wording.bytes(settings.fixedYoungBytes())
                    + " does not fit a heap of " + Wording.bytes(settings.maxHeapBytes())
                    + "; give both sizes, or a pause goal to free the young one");
        }
        if (question.heapBytes() == null) {
            return;
        }
        if (isLeaking()) {
            throw new Refusal(
                    "this heap keeps growing, so no size will hold it; mend the leak, or record until it has levelled off");
        }
        double live = likeliest.live().peak(recorded.pauses, Guess.LIKELIEST);
        if (live > settings.maxHeapBytes() * (100 - Policy.RESERVE_PERCENT) / 100.0) {
            throw new Refusal(
                    likeliest.live().isKnown()
                            ? "about " + Wording.bytes(live) + " was live, which leaves G1 no room in a heap of "
                                    + Wording.bytes(settings.maxHeapBytes())
                            : "nothing in this run tells how much of the " + Wording.bytes(live)
                                    + " in use was live; record it with the agent, or until the JVM has marked its heap");
        }
    }

    private static Replay replay(Model model, PolicySettings settings, long capacityBytes) {
        var replay = new Replay(model, settings, capacityBytes);
        if (!replay.runWhile(going -> !going.isTooLong())) {
            throw new Refusal("these settings would take over " + Replay.MAX_COLLECTIONS
                    + " collections for this stretch; ask about a shorter one, or record a run nearer to them");
        }
        return replay;
    }

    /** At the likeliest costs, since with a pause goal those alone can change what is copied. */
    private void requireLifetimes(PolicySettings settings, long capacityBytes) {
        Function<Guess, Totals> totals =
                guess -> replay(models.get(guess.ordinal()).withCostsOf(likeliest), settings, capacityBytes)
                        .totals();
        Totals shortLives = totals.apply(Guess.SHORT_LIVES);
        Totals longLives = totals.apply(Guess.LONG_LIVES);
        if (longLives.youngCollections() < 2) {
            throw new Refusal(
                    "the run allocated only " + Wording.bytes(recorded.last().clock())
                            + ", which would hardly fill that young generation; record for longer");
        }
        if (longLives.copiedBytes() > MAX_SPREAD * shortLives.copiedBytes()
                && longLives.youngCollections() < 1.5 * recorded.pauses.size()
                && longLives.copiedBytes() - shortLives.copiedBytes()
                        > 0.002 * recorded.last().clock()) {
            throw new Refusal(
                    "the answer depends on how long objects live after promotion, which this run does not show (from "
                            + Wording.bytes(shortLives.copiedBytes()) + " to " + Wording.bytes(longLives.copiedBytes())
                            + " would be copied); record it "
                            + (evidence.hasSamples()
                                    ? "for longer, or with walk=1s"
                                    : "with the agent, or with a larger young generation"));
        }
    }

    private static String risk(List<Replay> replays) {
        if (replays.get(Guess.LIKELIEST.ordinal()).fullCollectionsForRoom() > 0) {
            return "likely";
        }
        return replays.stream()
                        .anyMatch(replay ->
                                replay.fullCollectionsForRoom() > 0 || replay.peakShareOfHeap() > CROWDED_HEAP)
                ? "possible"
                : "low";
    }

    /** By the errors that remain when lifetimes are known. G1's own sizing varies from run to run. */
    private Totals widened(Totals totals, PolicySettings settings, int sign) {
        // Hooks can raise allocation by far more than they usually do.
        double hooks = sign < 0 && evidence.hasSamples() ? 1.12 : 1;
        double count = hooks * (settings.fixedYoungBytes() > 0 ? 1.12 : 1.25);
        return new Totals(
                Math.max(0, Math.round(totals.youngCollections() * Math.pow(count, sign)) + sign),
                Math.round(totals.copiedBytes() * Math.pow(hooks * 1.2, sign)),
                Math.round(totals.promotedBytes() * Math.pow(1.4, sign)),
                totals.pauseMillis() * Math.pow(1.3, sign),
                totals.longestPauseMillis() * (sign < 0 ? 0.7 : 2),
                Math.max(0, Math.round(totals.markings() * Math.pow(1.4, sign))),
                totals.fullCollections());
    }

    private Totals observedTotals() {
        List<Pause> young =
                recorded.pauses.stream().filter(pause -> !pause.isFull()).toList();
        long promoted = young.stream()
                .mapToLong(pause -> Objects.requireNonNullElse(pause.promotedBytes(), 0L))
                .sum();
        return new Totals(
                young.size(),
                promoted + young.stream().mapToLong(Pause::survivorBytes).sum(),
                promoted,
                evidence.collections().stream()
                        .mapToDouble(JvmCollection::pauseMillis)
                        .sum(),
                evidence.collections().stream()
                        .mapToDouble(JvmCollection::longestPauseMillis)
                        .max()
                        .orElse(0),
                recorded.markings.size(),
                recorded.pauses.size() - young.size());
    }

    private List<String> basis() {
        var basis = new ArrayList<String>();
        basis.add("Lifetimes until promotion come from the age tables of the JVM's " + recorded.pauses.size()
                + " collections"
                + (evidence.collections().size() == Evidence.MAX_COLLECTIONS ? ", the latest of the run." : "."));
        basis.add(
                evidence.hasSamples()
                        ? "Lifetimes after promotion come from the samples that "
                                + evidence.walks().size() + " walks reached, and from our markings."
                        : "Nothing in this run shows lifetimes after promotion, so the range allows for short and long ones. The agent's walks would.");
        if (!likeliest.live().isKnown()) {
            basis.add("The old generation was never marked, so all of it counts as live.");
        }
        if (recorded.agent.wasThere()) {
            basis.add(
                    "The agent's own allocation and objects are left out of the prediction, but not out of what was observed.");
        }
        return basis;
    }

    private List<Answer.Alive> survival() {
        var curve = new ArrayList<Answer.Alive>();
        double[] shares = {1, 1, 1};
        for (double age = recorded.meanEdenBytes() / 16; age < recorded.last().clock() / 2; age *= AGE_STEP) {
            // Only the run's earlier bytes can have reached a greater age, and they may have fared better.
            for (int guess = 0; guess < shares.length; guess++) {
                shares[guess] =
                        Math.min(shares[guess], models.get(guess).survival().shareAlive(age));
            }
            var bounds = Arrays.stream(shares).summaryStatistics();
            curve.add(new Answer.Alive(
                    Math.round(age), shares[Guess.LIKELIEST.ordinal()], bounds.getMin(), bounds.getMax()));
        }
        return curve;
    }
}
