package io.shadowheap.engine.whatif;

import io.shadowheap.engine.predict.Occupancy;
import io.shadowheap.engine.predict.Policy;
import io.shadowheap.engine.predict.PolicySettings;
import io.shadowheap.engine.predict.SurvivalRates;
import io.shadowheap.engine.predict.YoungOutcome;
import io.shadowheap.events.JvmCollection;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** Collects the run's allocation again, under other settings, as the engine's policy would. */
final class Replay {
    /** More would make an answer slow. */
    static final long MAX_COLLECTIONS = 60_000;

    private final Model model;
    private final PolicySettings settings;
    private final Policy policy;
    private final OldGeneration old;
    private final int capacityRegions;
    private final List<Pause> forced;
    private final DoubleArrayList pausesMillis = new DoubleArrayList();
    private List<Batch> survivors = new ArrayList<>();
    private int nextForced;
    private double clock;
    private long youngCollections;
    private long fullCollections;
    private double copiedBytes;
    private double promotedBytes;
    private double pauseMillis;
    private double peakBytes;

    /**
     * What is left in the young generation of one eden.
     *
     * @param share of that eden's live bytes; the rest has overflowed
     */
    private record Batch(double from, double to, double share, double bytes) {}

    /** @param capacityBytes what the JVM commits, for as long as that is enough */
    Replay(Model model, PolicySettings settings, long capacityBytes) {
        this.model = model;
        this.settings = settings;
        policy = new Policy(settings);
        capacityRegions = settings.regionsFor(capacityBytes);
        forced = model.recorded().pauses.stream().filter(Pause::isForced).toList();
        clock = model.survival().start();
        JvmCollection.Occupancy first =
                Objects.requireNonNull(model.recorded().pauses.get(0).jvm().before());
        long young = Objects.requireNonNullElse(first.edenBytes(), 0L)
                + Objects.requireNonNullElse(first.survivorBytes(), 0L);
        old = new OldGeneration(model, policy, Math.min(first.usedBytes() - young, settings.maxHeapBytes() * 0.45));
        if (model.recorded().hasJvmStart()) {
            policy.pauses().seed(settings.jdk17());
        }
        policy.plan(occupancy(), 0);
    }

    /** Returns false if it gave up, since the test no longer held. */
    boolean runWhile(Predicate<Replay> worthGoingOn) {
        double end = model.recorded().last().clock();
        while (worthGoingOn.test(this)) {
            double next = clock + (double) policy.edenRegions() * settings.regionBytes();
            Pause due = nextForced < forced.size() && forced.get(nextForced).clock() <= next
                    ? forced.get(nextForced++)
                    : null;
            if (due == null && next > end) {
                return true;
            } else if (due != null && due.isFull()) {
                clock = due.clock();
                collectAll(due.jvm().pauseMillis());
            } else {
                collectYoung(
                        due == null ? next : due.clock(),
                        due != null && due.jvm().name().contains("Concurrent Start"));
            }
            policy.plan(occupancy(), 0);
        }
        return false;
    }

    private void collectYoung(double now, boolean startsMarking) {
        double edenBytes = now - clock;
        double micros = model.recorded().mutatorMicrosByClock.at(now);
        double seconds = (micros - model.recorded().mutatorMicrosByClock.at(clock)) / 1e6;
        double usedBefore = old.usedBytes() + survivorBytes() + edenBytes;
        YoungOutcome outcome = evacuate(now);
        clock = now;
        double liveOld = Math.max(0, model.liveBytes(now) - survivorBytes());
        old.grow(outcome.promotedBytes(), liveOld);
        if (seconds > 0) {
            policy.markingThreshold().recordGrowth(outcome.promotedBytes() / seconds);
        }
        double copied = outcome.copiedBytes() + old.reclaimIfMarked(now, micros);
        double copying = model.costs().copyingMillis(now, copied);
        double millis = copying + model.costs().fixedMillis(now);
        policy.pauses().learn(millis, copying, Math.round(copied));
        policy.learn(outcome, 0);
        if (now > 0) {
            youngCollections++;
            copiedBytes += copied;
            promotedBytes += outcome.promotedBytes();
            pause(millis);
        }
        peakBytes = Math.max(peakBytes, old.usedBytes() + survivorBytes());
        if (old.markIfDue(micros, liveOld, startsMarking)) {
            pauseMillis += model.costs().markingPauseMillis();
        }
        // With no room for the survivors, a collection fails, and a full one follows unless that has freed enough.
        boolean failed = usedBefore + outcome.copiedBytes() > settings.maxHeapBytes();
        if (failed
                && old.usedBytes() + survivorBytes()
                        > settings.maxHeapBytes() * (100 - Policy.RESERVE_PERCENT) / 100.0) {
            collectAll(model.costs().fullMillis(model.liveBytes(now)));
        }
    }

    private YoungOutcome evacuate(double now) {
        int threshold = policy.tenuringThreshold();
        double survivorsBefore = survivorBytes();
        List<Batch> young = new ArrayList<>(survivors.size() + 1);
        young.add(new Batch(clock, now, 1, 0));
        young.addAll(survivors);
        double[] alive = new double[young.size()];
        double copied = 0;
        double staying = 0;
        for (int age = 0; age < alive.length; age++) {
            Batch batch = young.get(age);
            alive[age] = batch.share * model.survival().aliveBytes(batch.from, batch.to, now);
            copied += alive[age];
            staying += age < threshold ? alive[age] : 0;
        }
        double room = Recorded.SURVIVOR_FILL * policy.maxSurvivorRegions() * settings.regionBytes();
        double fits = staying <= room ? 1 : room / staying;
        survivors = new ArrayList<>();
        long[] bytesByAge = new long[Math.min(threshold, alive.length)];
        for (int age = 0; age < bytesByAge.length; age++) {
            Batch batch = young.get(age);
            survivors.add(new Batch(batch.from, batch.to, batch.share * fits, alive[age] * fits));
            bytesByAge[age] = Math.round(alive[age] * fits);
        }
        boolean adaptive = settings.fixedYoungBytes() == 0;
        return new YoungOutcome(
                YoungOutcome.Basis.OBJECTS,
                Math.round(now - clock),
                Math.round(alive[0]),
                Math.round(copied),
                Math.round(copied - staying * fits),
                bytesByAge,
                adaptive ? edenRates(now) : SurvivalRates.NONE,
                adaptive && survivorsBefore > 0
                        ? SurvivalRates.uniform(
                                settings.regionsFor(Math.round(survivorsBefore)),
                                (copied - alive[0]) / roundedUp(survivorsBefore))
                        : SurvivalRates.NONE);
    }

    private double roundedUp(double bytes) {
        return Math.ceil(bytes / settings.regionBytes()) * settings.regionBytes();
    }

    /** Regions are pooled in powers of two, since survival changes fastest among the newest. */
    private SurvivalRates edenRates(double now) {
        double[] rates = new double[Math.min(Policy.MAX_AGES, (int) ((now - clock) / settings.regionBytes()))];
        for (int from = 0; from < rates.length; from = Math.max(1, 2 * from)) {
            int to = Math.min(rates.length, Math.max(1, 2 * from));
            double bornTo = now - (double) from * settings.regionBytes();
            double bornFrom = now - (double) to * settings.regionBytes();
            Arrays.fill(rates, from, to, model.survival().aliveBytes(bornFrom, bornTo, now) / (bornTo - bornFrom));
        }
        return SurvivalRates.exact(rates);
    }

    private void collectAll(double millis) {
        fullCollections++;
        pause(millis);
        survivors = new ArrayList<>();
        old.reset(model.liveBytes(clock), clock);
    }

    private void pause(double millis) {
        pausesMillis.add(millis);
        pauseMillis += millis;
    }

    private double survivorBytes() {
        double bytes = 0;
        for (Batch batch : survivors) {
            bytes += batch.bytes;
        }
        return bytes;
    }

    private Occupancy occupancy() {
        int survivorRegions = settings.regionsFor(Math.round(survivorBytes()));
        int used = settings.regionsFor(Math.round(old.usedBytes())) + survivorRegions;
        int wanted = Math.max(2 * used, used + settings.regionsFor(settings.fixedYoungBytes()) * 5 / 4);
        int most = settings.regionsFor(settings.maxHeapBytes());
        return new Occupancy(Math.min(most, Math.max(capacityRegions, wanted)), used, survivorRegions);
    }

    boolean isTooLong() {
        return pausesMillis.size() >= MAX_COLLECTIONS;
    }

    /** How much of the run's allocation it has been through. */
    double shareDone() {
        return Math.max(0, clock) / model.recorded().last().clock();
    }

    double pauseMillis() {
        return pauseMillis;
    }

    /** Whether the pauses so far leave a fair chance that all of them keep to a budget. */
    boolean isWithin(double budgetMillis) {
        return pauseMillis <= budgetMillis * Math.min(1, 0.2 + 2 * shareDone());
    }

    /** Not counting those that the application asked for. */
    long fullCollectionsForRoom() {
        return fullCollections
                - forced.subList(0, nextForced).stream().filter(Pause::isFull).count();
    }

    double peakShareOfHeap() {
        return peakBytes / settings.maxHeapBytes();
    }

    double shareOfPausesAbove(double millis) {
        return (double) pausesMillis
                        .doubleStream()
                        .filter(pause -> pause > millis)
                        .count()
                / Math.max(1, pausesMillis.size());
    }

    Totals totals() {
        return new Totals(
                youngCollections,
                Math.round(copiedBytes),
                Math.round(promotedBytes),
                pauseMillis,
                pausesMillis.doubleStream().max().orElse(0),
                old.markings(),
                fullCollections);
    }
}
