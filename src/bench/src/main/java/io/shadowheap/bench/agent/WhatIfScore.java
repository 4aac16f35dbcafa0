package io.shadowheap.bench.agent;

import io.shadowheap.bench.Workbench;
import io.shadowheap.engine.whatif.Answer;
import io.shadowheap.engine.whatif.Evidence;
import io.shadowheap.engine.whatif.Question;
import io.shadowheap.engine.whatif.Refusal;
import io.shadowheap.engine.whatif.Totals;
import io.shadowheap.engine.whatif.WhatIf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;

/** Sets predictions beside what the JVM then did, and beside the guess that every collection copies and takes as much as before. */
final class WhatIfScore {
    private static final List<String> FIGURES = List.of("count", "copied bytes", "total pause");
    private static final double[] TOLERANCES = {0.1, 0.2, 0.3};

    private final int[] within = new int[FIGURES.size()];
    private final int[] inRange = new int[FIGURES.size()];
    private final double[] errors = new double[FIGURES.size()];
    private final double[] naiveErrors = new double[FIGURES.size()];
    private int cases;
    private int allHold;
    private double slowestMillis;

    /** From the JVM's own log, without our reader. */
    record Truth(double collections, double copiedBytes, double pauseMillis) {
        static Truth of(Path log) throws IOException {
            String text = Files.readString(log);
            return new Truth(
                    Pattern.compile("Pause Young .*ms").matcher(text).results().count(),
                    sum("Copied Bytes:? .*Sum: *(\\d+)", text),
                    sum("\\) Pause \\w.* ([\\d.]+)ms", text));
        }

        static Truth of(Totals totals) {
            return new Truth(totals.youngCollections(), totals.copiedBytes(), totals.pauseMillis());
        }

        private static double sum(String pattern, String text) {
            return Pattern.compile(pattern)
                    .matcher(text)
                    .results()
                    .mapToDouble(match -> Double.parseDouble(match.group(1)))
                    .sum();
        }

        double figure(int index) {
            return new double[] {collections, copiedBytes, pauseMillis}[index];
        }
    }

    /** A refusal is a miss, and errs as much as the naive guess. */
    void add(String name, Evidence evidence, Question question, Truth truth) {
        cases++;
        Truth naive = naive(WhatIf.answer(evidence, Question.AS_IT_IS), question);
        var line = new StringBuilder(String.format(
                Locale.ROOT,
                "| %s | %.0f, %.0f MB, %.0f ms |",
                name,
                truth.collections,
                truth.copiedBytes / (1 << 20),
                truth.pauseMillis));
        Answer answer = null;
        long start = System.nanoTime();
        try {
            answer = WhatIf.answer(evidence, question);
        } catch (Refusal refusal) {
            line.append(" refused: ").append(refusal.getMessage());
        }
        slowestMillis = Math.max(slowestMillis, (System.nanoTime() - start) / 1e6);
        boolean holds = answer != null;
        for (int index = 0; index < FIGURES.size(); index++) {
            double real = truth.figure(index);
            double error = (answer == null ? naive : Truth.of(answer.predicted())).figure(index) / real - 1;
            errors[index] += Math.abs(error);
            naiveErrors[index] += Math.abs(naive.figure(index) / real - 1);
            if (answer != null) {
                boolean close = Math.abs(error) <= TOLERANCES[index];
                boolean covered = Truth.of(answer.low()).figure(index) <= real
                        && real <= Truth.of(answer.high()).figure(index);
                within[index] += close ? 1 : 0;
                inRange[index] += covered ? 1 : 0;
                holds &= close && covered;
                line.append(String.format(
                        Locale.ROOT, close ? " %+.0f%%%s |" : " **%+.0f%%**%s |", 100 * error, covered ? "" : " †"));
            }
        }
        allHold += holds ? 1 : 0;
        System.err.println(line);
    }

    /** With a pause goal, it takes the largest young size if the observed pauses were within it, and otherwise the smallest. */
    private static Truth naive(Answer asItIs, Question question) {
        Truth observed = Truth.of(asItIs.observed());
        double young = question.youngBytes() != null
                ? question.youngBytes()
                : asItIs.settings().heapBytes()
                        * (observed.pauseMillis / observed.collections
                                        <= Objects.requireNonNull(question.pauseGoalMillis())
                                ? 0.6
                                : 0.05);
        double times = Objects.requireNonNull(asItIs.settings().youngBytes()) / young;
        return new Truth(observed.collections * times, observed.copiedBytes * times, observed.pauseMillis * times);
    }

    void report(Workbench bench) {
        double goal = 0.9 * cases;
        for (int index = 0; index < FIGURES.size(); index++) {
            String what = "What-if, " + FIGURES.get(index);
            bench.higherIsBetter(what + ": within tolerance, of the goal", within[index], goal, "cases");
            bench.higherIsBetter(what + ": within range, of the goal", inRange[index], goal, "cases");
            bench.lowerIsBetter(
                    what + ": mean error, beside naive",
                    100 * errors[index] / cases,
                    100 * naiveErrors[index] / cases,
                    "%");
        }
        bench.higherIsBetter("What-if: all of these hold, of the goal", allHold, goal, "cases");
        bench.lowerIsBetter("What-if: slowest answer, beside the goal", slowestMillis, 1000, "ms");
    }
}
