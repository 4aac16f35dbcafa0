package io.shadowheap.bench.engine;

import io.shadowheap.bench.Workbench;
import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.PhaseTime;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** {@code DUMP WORKERS}: prints the milliseconds that a live run with that heap takes for one of its later markings. */
public final class MarkDump {
    private static final int WARM_UPS = 5;
    private static final int REPEATS = 5;
    static final Set<String> MARKING = Set.of("initial-mark", "root-region-scan", "concurrent-mark", "remark");

    private MarkDump() {}

    public static void main(String[] args) {
        var millis = new ArrayList<Double>();
        EngineSettings settings = EngineSettings.defaults().withWorkers(Integer.parseInt(args[1]));
        try (var engine = new Engine(settings, report -> millis.add(markingMillis(report)))) {
            DumpAsWalk.send(Path.of(args[0]), engine);
            // Time alone starts and ends these markings.
            for (long minute = 1; millis.size() < WARM_UPS + REPEATS; minute++) {
                engine.clock(TimeUnit.MINUTES.toMicros(minute));
            }
        }
        System.out.println(Workbench.median(millis.subList(WARM_UPS, millis.size())));
    }

    static double markingMillis(CycleReport report) {
        return report.phases().stream()
                .filter(phase -> MARKING.contains(phase.name()))
                .mapToDouble(PhaseTime::millis)
                .sum();
    }
}
