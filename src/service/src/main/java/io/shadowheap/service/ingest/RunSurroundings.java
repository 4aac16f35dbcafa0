package io.shadowheap.service.ingest;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.shadowheap.engine.EngineSettings;
import jakarta.inject.Singleton;
import java.util.concurrent.Semaphore;

/** What all workers of an instance share. */
@Singleton
class RunSurroundings {
    /** Runs that began together would otherwise take all of the database's connections for their checkpoints. */
    static final int CHECKPOINTS_AT_ONCE = 2;

    final IngestSettings settings;
    final LogReader log;
    final MemoryBudget memory;
    final DeadLetters deadLetters;
    final Semaphore checkpointTurns = new Semaphore(CHECKPOINTS_AT_ONCE);

    /** More engines at once would be no faster, would each hold an analysis's memory, and would starve the broker. */
    final Semaphore engineTurns = new Semaphore(Runtime.getRuntime().availableProcessors() + 1, true);

    final Timer work;
    final Timer checkpoints;
    final Counter cycles;

    RunSurroundings(
            IngestSettings settings,
            LogReader log,
            MemoryBudget memory,
            DeadLetters deadLetters,
            MeterRegistry metrics) {
        this.settings = settings;
        this.log = log;
        this.memory = memory;
        this.deadLetters = deadLetters;
        work = Timer.builder("shadowheap.work")
                .description("Applying frames and storing their results")
                .register(metrics);
        checkpoints = Timer.builder("shadowheap.checkpoints")
                .description("Writing checkpoints")
                .register(metrics);
        cycles = Counter.builder("shadowheap.cycles")
                .description("Cycles stored")
                .register(metrics);
    }

    /** For one run, with a crew of its own. */
    EngineSettings engineSettings() {
        return EngineSettings.defaults()
                .withMemoryLimit(memory.runBytes())
                .withMarkingOverhead(settings.markingOverhead());
    }
}
