package io.shadowheap.engine.analysis;

import io.shadowheap.engine.analysis.growth.Series;
import io.shadowheap.engine.report.Growth;
import io.shadowheap.engine.report.Suspect;
import io.shadowheap.engine.report.Verdict;
import io.shadowheap.engine.report.Wording;
import java.util.ArrayList;
import java.util.List;

/** Puts what grows into a sentence. */
final class Verdicts {
    private Verdicts() {}

    /** @param spanSeconds from the first marking to the last */
    static Verdict of(
            long micros, long markings, double spanSeconds, List<Suspect> suspects, List<Verdict.Outside> outside) {
        var sentences = new ArrayList<String>();
        int growing = (int)
                suspects.stream().filter(suspect -> suspect.growth() != null).count();
        if (growing > 0) {
            sentences.add(leak(suspects.get(0)));
        }
        if (growing > 1) {
            sentences.add(growing == 2 ? "One more holder grows." : (growing - 1) + " more holders grow.");
        }
        outside.forEach(growth -> sentences.add(growth.sentence()));
        String state = growing > 0 ? Verdict.LEAKING : Verdict.GROWING_OUTSIDE;
        if (sentences.isEmpty()) {
            state = markings >= Series.MIN_READINGS ? Verdict.HEALTHY : Verdict.UNDECIDED;
            sentences.add(
                    state.equals(Verdict.HEALTHY)
                            ? "No leak: nothing keeps growing, in " + markings + " markings over "
                                    + Wording.duration(spanSeconds) + "."
                            : undecided(markings, suspects));
        }
        return new Verdict(state, String.join(" ", sentences), micros, markings, growing, outside);
    }

    private static String leak(Suspect suspect) {
        Growth growth = suspect.growth();
        String site = suspect.sites().isEmpty()
                ? ""
                : ", allocated at " + Wording.withoutPackages(suspect.sites().get(0));
        return suspect.describePath() + " piles up " + Wording.withoutPackages(suspect.className()) + site
                + (growth == null
                        ? "."
                        : ": " + growth.describe(Wording.bytes(growth.perMinute()), "the heap is full"));
    }

    private static String undecided(long markings, List<Suspect> largest) {
        String unknown = "Growth is unknown: it takes " + Series.MIN_READINGS + " markings to judge, and there "
                + (markings == 1 ? "is 1." : "are " + markings + ".");
        return largest.isEmpty()
                ? unknown
                : "The largest accumulation point is " + largest.get(0).describePath() + ", with "
                        + Wording.bytes(largest.get(0).heldBytes()) + ". " + unknown;
    }
}
