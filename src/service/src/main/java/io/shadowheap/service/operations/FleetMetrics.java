package io.shadowheap.service.operations;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.quarkus.runtime.Startup;
import io.quarkus.scheduler.Scheduled;
import io.shadowheap.service.ingest.Backlog;
import io.shadowheap.service.ingest.MemoryBudget;
import io.shadowheap.service.ingest.Patience;
import io.shadowheap.service.ingest.RunWorkers;
import io.shadowheap.service.storage.Row;
import io.shadowheap.service.storage.Sql;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** Gauges of this instance, and of the agents' runs in its partitions, so that each run is reported once. */
@Startup
@Singleton
class FleetMetrics {
    private final RunWorkers workers;
    private final MeterRegistry registry;
    private final Map<String, MultiGauge> gaugeByColumn = new LinkedHashMap<>();

    FleetMetrics(MeterRegistry registry, RunWorkers workers, Backlog backlog, MemoryBudget memory) {
        this.workers = workers;
        this.registry = registry;
        gauge(
                "lag.seconds",
                "The age of the oldest frame whose results are not stored",
                () -> backlog.lag().toMillis() / 1e3);
        gauge("lag.records", "Records that the consumer has yet to read", backlog::records);
        gauge("memory.used.bytes", "The estimated size of all shadow heaps", memory::heldBytes);
        gauge("memory.limit.bytes", "The most that they may take", memory::totalBytes);
        gauge("loaded.runs", "Runs in memory, or waiting for it", workers::size);
        gauge("partitions", "Partitions owned", () -> workers.partitions().size());
        gauge(
                "outage",
                "1 while Kafka does not answer or the history cannot be written",
                () -> backlog.isKafkaReachable() && !Patience.isWaiting() ? 0 : 1);
        runGauge("live_bytes", "Live bytes at the run's latest marking");
        runGauge("suspects", "The run's leak suspects");
        runGauge("silent", "1 if the run has stopped sending without an end");
        runGauge("failed", "1 if the run cannot go on");
    }

    @Scheduled(
            every = "5s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void readRuns() {
        Object partitions =
                workers.partitions().stream().mapToInt(Integer::intValue).toArray();
        Patience.once(() -> publish(Sql.inTransaction(() -> Sql.query("""
                select run_id, name, live_bytes, verdicts.suspects,
                    (runs.state = 'silent')::int as silent, (runs.state = 'failed')::int as failed
                from runs join ingest.cursors using (run_id) left join verdicts using (run_id)
                where partition = any(?) and source = 'agent' and runs.state <> 'ended'
                    and seen_at > now() - interval '1 hour'""", partitions))));
    }

    private void publish(List<Row> runs) {
        gaugeByColumn.forEach((column, gauge) -> {
            List<MultiGauge.Row<?>> rows = new ArrayList<>();
            for (Row run : runs) {
                Number value = run.find(column, Number.class);
                if (value != null) {
                    String id = run.get("run_id", UUID.class).toString();
                    rows.add(MultiGauge.Row.of(Tags.of("run", id, "name", run.get("name", String.class)), value));
                }
            }
            gauge.register(rows, true);
        });
    }

    private void gauge(String name, String description, Supplier<Number> value) {
        Gauge.builder("shadowheap." + name, value).description(description).register(registry);
    }

    private void runGauge(String column, String description) {
        gaugeByColumn.put(
                column,
                MultiGauge.builder("shadowheap.run." + column.replace('_', '.'))
                        .description(description)
                        .register(registry));
    }
}
