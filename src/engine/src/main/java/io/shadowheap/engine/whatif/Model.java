package io.shadowheap.engine.whatif;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One reading of the evidence: how long bytes live, and what it costs to collect them. */
record Model(Guess guess, Recorded recorded, Survival survival, LiveBytes live, Costs costs) {
    /** By then the agent has made what it keeps, and samples cover the application. */
    private static final long STARTED_MICROS = 3_000_000;

    /** One for each guess, in their order. */
    static List<Model> of(Evidence evidence, Recorded recorded) {
        boolean hasStreamStart = recorded.pauses.get(0).jvm().startMicros() < STARTED_MICROS;
        double startedClock = hasStreamStart ? recorded.clockByMicros.at(STARTED_MICROS) : Double.NEGATIVE_INFINITY;
        var live = new LiveBytes(evidence, recorded);
        var cohortsByGuess = new ArrayList<Cohorts>();
        for (Guess guess : Guess.values()) {
            var cohorts = new Cohorts(recorded, guess.of(0.5, 0.9, 1));
            recorded.agent.removeFrom(cohorts.all(), startedClock, STARTED_MICROS);
            cohortsByGuess.add(cohorts);
        }
        Cohorts likeliest = cohortsByGuess.get(Guess.LIKELIEST.ordinal());
        var tails = new Tails(
                evidence, recorded, likeliest.all(), recorded.hasJvmStart() ? startedClock : Double.NEGATIVE_INFINITY);
        var early = new EarlyDeaths(evidence, recorded, likeliest.all());
        return Stream.of(Guess.values())
                .map(guess -> new Model(
                        guess,
                        recorded,
                        new Survival(cohortsByGuess.get(guess.ordinal()).all(), tails, guess, early.exponent(guess)),
                        live,
                        new Costs(recorded, likeliest, guess)))
                .toList();
    }

    Model withCostsOf(Model other) {
        return new Model(guess, recorded, survival, live, other.costs);
    }

    double liveBytes(double clock) {
        return live.at(clock, guess);
    }
}
