package io.shadowheap.bench.engine;

import io.shadowheap.bench.Workbench;
import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.PhaseTime;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** {@code DUMP WORKERS}: prints the milliseconds that a live run with that heap takes for one of its later markings. */
public final class MarkDump {
    /** The compiler works on what reading and the first analysis left it for about so long, and takes one of two cores. */
    private static final Duration WARM_UP = Duration.ofSeconds(3);

    private static final int REPEATS = 5;
    static final Set<String> MARKING = Set.of("initial-mark", "root-region-scan", "concurrent-mark", "remark");

    private MarkDump() {}

    public static void main(String[] args) {
        var millis = new ArrayList<Double>();
        EngineSettings settings = EngineSettings.defaults().withWorkers(Integer.parseInt(args[1]));
        try (var engine = new Engine(settings, report -> millis.add(markingMillis(report)))) {
            DumpAsWalk.send(Path.of(args[0]), engine);
            long warmNanos = System.nanoTime() + WARM_UP.toNanos();
            // Time alone starts and ends these markings.
            for (long minute = 1; millis.size() < REPEATS; minute++) {
                engine.clock(TimeUnit.MINUTES.toMicros(minute));
                if (System.nanoTime() < warmNanos) {
                    millis.clear();
                }
            }
        }
        System.out.println(Workbench.median(millis));
    }

    static double markingMillis(CycleReport report) {
        return report.phases().stream()
                .filter(phase -> MARKING.contains(phase.name()))
                .mapToDouble(PhaseTime::millis)
                .sum();
    }
}
