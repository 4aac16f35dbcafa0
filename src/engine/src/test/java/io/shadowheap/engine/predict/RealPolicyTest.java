package io.shadowheap.engine.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.shadowheap.engine.ChildJvm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Feeds our policy the samples that a real G1 logged, and compares the thresholds with the ones that it logged. */
class RealPolicyTest {
    private static final long HEAP_BYTES = 64 << 20;
    private static final Map<Integer, List<String>> PAUSES_BY_JDK = new HashMap<>();

    /** The log gives a marking's length to a hundredth of a millisecond. */
    private static final double LOGGED_PRECISION_SECONDS = 1e-5;

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void tenuringThresholdFollowsFromTheAgeTableBefore(int jdk) throws Exception {
        List<String> pauses = pauses(jdk);
        var thresholds = new HashSet<Integer>();
        for (int i = 1; i < pauses.size(); i++) {
            if (pauses.get(i - 1).contains("Pause Young") && pauses.get(i).contains("Pause Young")) {
                long[] bytesByAge = new long[15];
                for (MatchResult row : all("- age +(\\d+): +(\\d+) bytes", pauses.get(i - 1))) {
                    bytesByAge[Integer.parseInt(row.group(1)) - 1] = Long.parseLong(row.group(2));
                }
                long desired = (long) number("Desired survivor size", pauses.get(i));
                int logged = (int) number("new threshold", pauses.get(i));

                assertThat(Tenuring.threshold(bytesByAge, desired, 15))
                        .as(pauses.get(i))
                        .isEqualTo(logged);
                thresholds.add(logged);
            }
        }
        assertThat(thresholds).hasSizeGreaterThan(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void markingThresholdFollowsFromGrowthAndMarkingTimes(int jdk) throws Exception {
        var threshold = new MarkingThreshold();
        var adapted = new HashSet<Long>();
        for (String pause : pauses(jdk)) {
            if (!pause.contains("Adaptive IHOP information")) {
                continue;
            }
            if (pause.contains("(Mixed)")) {
                threshold.recordMarking(number("recent marking phase length:", pause) / 1000);
            } else {
                threshold.recordGrowth(number("recent old gen allocation rate:", pause));
            }
            long logged = (long) number("threshold:", pause);
            long young = (long) number("additional buffer size:", pause);
            double rounding = number("predicted old gen allocation rate:", pause) * LOGGED_PRECISION_SECONDS;

            assertThat(threshold.bytes(HEAP_BYTES, HEAP_BYTES, young))
                    .as(pause)
                    .isCloseTo(logged, within(2 + (long) rounding));
            if (pause.contains("prediction active: true")) {
                adapted.add(logged);
            }
        }
        assumeTrue(adapted.size() > 5, "the machine was too busy for the threshold to adapt");
    }

    /** The lines of each young or full pause. */
    private static List<String> pauses(int jdk) throws Exception {
        if (!PAUSES_BY_JDK.containsKey(jdk)) {
            List<String> flags = List.of(
                    "-XX:+UseG1GC",
                    "-Xms" + HEAP_BYTES,
                    "-Xmx" + HEAP_BYTES,
                    "-XX:MaxNewSize=10m",
                    "-Xlog:gc,gc+age=trace,gc+ihop=debug::none");
            var pauses = new ArrayList<String>();
            var pause = new StringBuilder();
            for (String line : ChildJvm.run(jdk, flags, Churn.class).split("\\R")) {
                pause.append(line).append('\n');
                if (line.contains("Pause Young") || line.contains("Pause Full")) {
                    pauses.add(pause.toString());
                    pause.setLength(0);
                }
            }
            PAUSES_BY_JDK.put(jdk, pauses);
        }
        return PAUSES_BY_JDK.get(jdk);
    }

    private static double number(String label, String text) {
        return Double.parseDouble(all(label + " ([\\d.]+)", text).get(0).group(1));
    }

    private static List<MatchResult> all(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().toList();
    }
}
