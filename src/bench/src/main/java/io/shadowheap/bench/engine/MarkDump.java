package io.shadowheap.bench.engine;

import io.shadowheap.bench.Workbench;
import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.PhaseTime;
import io.shadowheap.formats.ReadOptions;
import io.shadowheap.formats.RunFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Prints the milliseconds that marking a dump takes: the first time, then later with two workers, and with one. */
public final class MarkDump {
    private static final int WARM_UPS = 2;
    private static final int REPEATS = 3;
    private static final Set<String> MARKING = Set.of("initial-mark", "root-region-scan", "concurrent-mark", "remark");

    private MarkDump() {}

    public static void main(String[] args) {
        Path dump = Path.of(args[0]);
        System.out.println(millis(dump, 2));
        // The first marking ends in paths that undo its compiled code, so the next ones still wait for the compiler.
        for (int i = 0; i < WARM_UPS; i++) {
            millis(dump, 2);
        }
        for (int workers : new int[] {2, 1}) {
            System.out.println(Workbench.median(
                    Stream.generate(() -> millis(dump, workers)).limit(REPEATS).toList()));
        }
    }

    private static double millis(Path dump, int workers) {
        var reports = new ArrayList<CycleReport>();
        try (var engine = new Engine(EngineSettings.defaults().withWorkers(workers), reports::add)) {
            RunFiles.read(List.of(dump), ReadOptions.DEFAULTS, engine);
        }
        return markingMillis(reports.get(0));
    }

    static double markingMillis(CycleReport report) {
        return report.phases().stream()
                .filter(phase -> MARKING.contains(phase.name()))
                .mapToDouble(PhaseTime::millis)
                .sum();
    }
}
