package io.shadowheap.engine.whatif;

import io.shadowheap.events.WalkEnded;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How long promoted bytes live, which no age table shows. It weighs a family of curves by how well they go on from the age
 * tables, and by how well they explain what the walks reached. Without walks the curves stay far apart, and so do the answers.
 *
 * <p>Each era of the run has a tail of its own: the JVM's start, whose objects mostly stay, and then equal parts.
 */
final class Tails {
    private static final int START = 0;
    private static final int ERAS = 4;
    private static final int MAX_WALKS = 24;
    private static final int MOMENTS_PER_WALK = 3;

    /** What a sighting of other eras counts for. */
    private static final double POOLING = 0.15;

    /** The weight of a curve that breaks with the age tables, as that of a queue does. */
    private static final double SURPRISE = 0.03;

    /** The weight of a curve by which most of the start's objects die within the run, where markings can correct it. */
    private static final double START_DIES = 0.1;

    private final Recorded recorded;
    private final List<Cohort> cohorts;
    private final double edenBytes;
    private final double startedClock;
    private final boolean isSampled;
    private final List<Tail> family = new ArrayList<>();
    private final double[][] weightsByEra = new double[ERAS][];

    Tails(Evidence evidence, Recorded recorded, List<Cohort> cohorts, double startedClock) {
        this.recorded = recorded;
        this.cohorts = cohorts;
        this.edenBytes = recorded.meanEdenBytes();
        this.startedClock = startedClock;
        addFamily();
        List<Sighting> sampled = sampled(evidence.walks());
        isSampled = !sampled.isEmpty();
        for (int era = START + 1; era < ERAS; era++) {
            weightsByEra[era] = prior(era);
        }
        sampled.forEach(this::learnFromSamples);
        List<Sighting> marked =
                thinned(evidence.markings().stream()
                                .filter(marking -> covers(marking.micros()))
                                .toList())
                        .stream()
                        .map(this::marked)
                        .toList();
        marked.forEach(this::learnCeiling);
        // Objects of the start are made before sampling has begun, so only our markings see them.
        weightsByEra[START] = prior(START);
        Arrays.setAll(
                weightsByEra[START],
                curve -> weightsByEra[START][curve]
                        + (isSampled && family.get(curve).at(recorded.last().clock()) < 0.5
                                ? Math.log(START_DIES)
                                : 0));
        List<Tail> later = IntStream.range(START + 1, ERAS)
                .mapToObj(era -> of(era, Guess.LIKELIEST))
                .toList();
        marked.forEach(sighting -> learnStart(sighting, later));
    }

    int eraOf(Cohort cohort) {
        if (cohort.from < startedClock) {
            return START;
        }
        double start = Math.max(0, startedClock);
        return START
                + 1
                + (int) (Math.max(0, cohort.from - start) / (recorded.last().clock() - start) * (ERAS - 1));
    }

    List<Tail> of(Guess guess) {
        return IntStream.range(0, ERAS).mapToObj(era -> of(era, guess)).toList();
    }

    /** A share that stays, and a rest that dies at random, or ever more at one age. */
    private void addFamily() {
        for (double staying : new double[] {0, 0.1, 0.3, 0.6}) {
            for (double steepness : new double[] {1, 2, 6}) {
                for (double life = edenBytes / 8; life < 16 * recorded.last().clock(); life *= 1.3) {
                    double[] shares = new double[Tail.STEPS];
                    for (int step = 0; step < Tail.STEPS; step++) {
                        double lives = Tail.middle(step, edenBytes) / life;
                        shares[step] = staying + (1 - staying) * Math.exp(-Math.pow(lives, steepness));
                    }
                    family.add(new Tail(shares, edenBytes));
                }
            }
        }
    }

    /** As logarithms. Objects are likeliest to go on dying as they did in the second half of their youth. */
    private double[] prior(int era) {
        double halfway = 0;
        double left = 0;
        double span = 0;
        for (Cohort cohort : cohorts) {
            if (eraOf(cohort) == era && cohort.steps() > 2) {
                int middle = cohort.steps() / 2;
                halfway += cohort.survivingBytes.getDouble(middle);
                left += cohort.lastSurviving();
                span += cohort.survivingBytes.getDouble(middle) * (cohort.horizon() - cohort.ages.getDouble(middle));
            }
        }
        double[] weights = new double[family.size()];
        for (int curve = 0; span > 0 && curve < weights.length; curve++) {
            Tail tail = family.get(curve);
            double near = (tail.at(span / halfway) - left / halfway) / 0.05;
            double far = (tail.at(4 * span / halfway) - Math.pow(left / halfway, 4)) / 0.15;
            weights[curve] = Math.log(SURPRISE + Math.exp(-(near * near + far * far) / 2));
        }
        return weights;
    }

    private static <T> List<T> thinned(List<T> all) {
        int stride = all.size() / MAX_WALKS + 1;
        return IntStream.range(0, all.size())
                .filter(index -> index % stride == 0)
                .mapToObj(all::get)
                .toList();
    }

    private List<Sighting> sampled(List<Evidence.Walk> walks) {
        List<WalkEnded.Reached> bands = walks.stream()
                .flatMap(walk -> walk.end().reached().stream())
                .filter(band -> band.samples() > 0)
                .toList();
        // Most bands have few samples, so the usual weight is surer than their own.
        double grain = bands.stream()
                        .mapToDouble(band -> (double) band.bytes() * band.bytes() / band.samples())
                        .sum()
                / Math.max(
                        1, bands.stream().mapToDouble(WalkEnded.Reached::bytes).sum());
        var sightings = new ArrayList<Sighting>();
        for (Evidence.Walk walk :
                thinned(walks.stream().filter(each -> covers(each.endMicros())).toList())) {
            double until = recorded.clockByMicros.at(walk.startMicros());
            for (WalkEnded.Reached band : walk.end().reached()) {
                double from = recorded.clockByMicros.at(walk.startMicros() - band.ageMicros());
                if (from > Math.max(startedClock, recorded.pauses.get(0).clock()) && from < until) {
                    sightings.add(sighting(band.bytes(), grain, from, until, walk.startMicros(), walk.endMicros()));
                }
                until = from;
            }
        }
        return sightings;
    }

    private boolean covers(long micros) {
        return micros > recorded.pauses.get(0).jvm().startMicros()
                && micros <= recorded.last().jvm().startMicros();
    }

    private Sighting sighting(double found, double grain, double from, double until, long startMicros, long endMicros) {
        double young = 0;
        double[][] promoted = new double[ERAS][Tail.STEPS];
        for (Cohort cohort : cohorts) {
            double first = Math.max(from, cohort.from);
            double last = Math.min(until, cohort.to);
            for (int moment = 0; first < last && moment < MOMENTS_PER_WALK; moment++) {
                double share = (last - first) / cohort.bytes() / MOMENTS_PER_WALK;
                double micros = startMicros + (endMicros - startMicros) * (moment + 0.5) / MOMENTS_PER_WALK;
                double age = recorded.clockByMicros.at(micros) - (first + last) / 2;
                int step = Line.firstAbove(cohort.ages.toDoubleArray(), age);
                if (step < cohort.steps()) {
                    young += share * cohort.survivingBytes.getDouble(step);
                } else {
                    promoted[eraOf(cohort)][Tail.stepOf(age - cohort.horizon(), edenBytes)] +=
                            share * cohort.lastSurviving();
                }
            }
        }
        return new Sighting(found, young, promoted, grain);
    }

    private void learnFromSamples(Sighting sighting) {
        double[] byEra =
                IntStream.range(0, ERAS).mapToDouble(sighting::promotedIn).toArray();
        double promoted = Arrays.stream(byEra).sum();
        for (int curve = 0; promoted > 0 && curve < family.size(); curve++) {
            double expected = sighting.youngBytes();
            for (int era = 0; era < ERAS; era++) {
                expected += byEra[era] == 0 ? 0 : sighting.aliveOf(era, family.get(curve));
            }
            double fit = sighting.fit(expected);
            for (int era = START + 1; era < ERAS; era++) {
                weightsByEra[era][curve] += fit * (POOLING + (1 - POOLING) * byEra[era] / promoted);
            }
        }
    }

    private Sighting marked(Evidence.Marking marking) {
        double bytes = Math.max(0, marking.liveBytes() - recorded.agent.jdkKeptBytes());
        double now = recorded.clockByMicros.at(marking.micros());
        return sighting(bytes, 0, cohorts.get(0).from, now, marking.micros(), marking.micros());
    }

    /** A marking also counts older objects, so it only says how much can be alive at most. */
    private void learnCeiling(Sighting all) {
        for (int curve = 0; curve < family.size(); curve++) {
            for (int era = START + 1; era < ERAS; era++) {
                double expected = all.youngBytes() + all.aliveOf(era, family.get(curve));
                weightsByEra[era][curve] += expected > all.foundBytes() ? all.fit(expected) : 0;
            }
        }
    }

    private void learnStart(Sighting all, List<Tail> later) {
        double rest = all.youngBytes();
        for (int era = START + 1; era < ERAS; era++) {
            rest += all.aliveOf(era, later.get(era - START - 1));
        }
        for (int curve = 0; curve < family.size(); curve++) {
            weightsByEra[START][curve] += all.fit(rest + all.aliveOf(START, family.get(curve)));
        }
    }

    private Tail of(int era, Guess guess) {
        double best = Arrays.stream(weightsByEra[era]).max().orElseThrow();
        double[] weights = Arrays.stream(weightsByEra[era])
                .map(weight -> Math.exp(weight - best))
                .toArray();
        double[] shares = new double[Tail.STEPS];
        for (int step = 0; step < Tail.STEPS; step++) {
            shares[step] = shareAt(step, weights, guess, isSampled ? 0.1 : 0.02);
        }
        return new Tail(shares, edenBytes);
    }

    /** The weighted mean or a quantile, from a histogram of the curves' shares in hundredths. */
    private double shareAt(int step, double[] weights, Guess guess, double rangeQuantile) {
        double[] histogram = new double[101];
        double total = 0;
        double mean = 0;
        for (int curve = 0; curve < weights.length; curve++) {
            double share = family.get(curve).share(step);
            histogram[(int) Math.round(100 * share)] += weights[curve];
            total += weights[curve];
            mean += weights[curve] * share;
        }
        for (int bin = 1; bin < histogram.length; bin++) {
            histogram[bin] += histogram[bin - 1];
        }
        return guess.of(
                Math.min(mean / total, Line.firstAbove(histogram, rangeQuantile * total) / 100.0),
                mean / total,
                Math.max(mean / total, Line.firstAbove(histogram, (1 - rangeQuantile) * total) / 100.0));
    }
}
