package io.shadowheap.bench.engine;

import io.shadowheap.engine.Engine;
import io.shadowheap.engine.EngineSettings;
import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.events.generate.ExactStreamGenerator;

/** {@code EVENTS}: prints the most MB that the engine held after a marking, in the first and the last tenth of a run. */
public final class LongRun implements ReportSink {
    private static final int ENTRIES = 300_000;

    private final long tenthMicros;
    private double first;
    private double last;

    private LongRun(long events) {
        tenthMicros = events / ExactStreamGenerator.EVENTS_PER_MICRO / 10;
    }

    public static void main(String[] args) {
        long events = Long.parseLong(args[0]);
        var run = new LongRun(events);
        new ExactStreamGenerator(1, ENTRIES).emit("long", events, new Engine(EngineSettings.defaults(), run));
        System.out.println(run.first);
        System.out.println(run.last);
    }

    @Override
    public void cycle(CycleReport report) {
        if (report.marking() != null && report.endMicros() < tenthMicros) {
            first = Math.max(first, ScaleBenchmark.heldMegabytes());
        } else if (report.marking() != null && report.endMicros() > 9 * tenthMicros) {
            last = Math.max(last, ScaleBenchmark.heldMegabytes());
        }
    }
}
