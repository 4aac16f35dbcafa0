package io.shadowheap.bench.service;

import io.shadowheap.bench.Benchmark;
import io.shadowheap.bench.Workbench;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.Producer;

/**
 * Does one instance keep up with 100 JVMs of a million objects for half an hour? Lag is taken from outside: the time since
 * the oldest frame was due that {@code runs.frames} does not yet count. A line for each minute goes to standard error.
 */
public final class SoakBenchmark implements Benchmark {
    private static final int JVMS = 100;
    private static final int OBJECTS = 1_000_000;
    private static final int MINUTES = 30;
    private static final double LAG_GOAL_SECONDS = 10;

    /** The JVMs start one after another over this time, which is reported but is not part of the half hour. */
    private static final int RAMP_MINUTES = 2;

    @Override
    public String name() {
        return "soak";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        ScheduledExecutorService clock = Executors.newScheduledThreadPool(2);
        try (var service = new PackagedService(bench, "-Xmx9g");
                Producer<String, byte[]> producer = WalkedJvm.producer(service);
                Connection database = service.database()) {
            List<WalkedJvm> jvms = IntStream.range(0, JVMS)
                    .mapToObj(seed -> new WalkedJvm(seed, OBJECTS, producer))
                    .toList();
            long startMillis = System.currentTimeMillis();
            for (int index = 0; index < JVMS; index++) {
                WalkedJvm jvm = jvms.get(index);
                long delay = TimeUnit.MINUTES.toMillis(RAMP_MINUTES) * index / (JVMS + 1);
                var due = new AtomicLong(startMillis + delay);
                clock.scheduleAtFixedRate(() -> jvm.step(due.getAndAdd(1000)), delay, 1000, TimeUnit.MILLISECONDS);
            }
            double worstLag = 0;
            List<Double> heaps = new ArrayList<>();
            for (int minute = 1; minute <= RAMP_MINUTES + MINUTES; minute++) {
                Minute seen = watch(service, database, jvms, startMillis + TimeUnit.MINUTES.toMillis(minute));
                System.err.printf("minute %2d: %s%n", minute - RAMP_MINUTES, seen.line);
                if (minute > RAMP_MINUTES) {
                    worstLag = Math.max(worstLag, seen.worstLag);
                    heaps.add(seen.leastOldMegabytes);
                }
            }
            clock.shutdownNow();
            bench.lowerIsBetter("Soak: worst lag, beside the goal", worstLag, LAG_GOAL_SECONDS, "s");
            bench.lowerIsBetter(
                    "Soak: least old heap, last 10 minutes beside first 10",
                    Collections.min(heaps.subList(MINUTES - 10, MINUTES)),
                    Collections.min(heaps.subList(0, 10)),
                    "MB");
        } finally {
            clock.shutdownNow();
        }
    }

    private record Minute(double worstLag, double leastOldMegabytes, String line) {}

    private static Minute watch(PackagedService service, Connection database, List<WalkedJvm> jvms, long endMillis)
            throws IOException, InterruptedException, SQLException {
        List<Double> lags = new ArrayList<>();
        double leastOld = Double.MAX_VALUE;
        String metrics = "";
        do {
            lags.add(lagSeconds(database, jvms));
            if (lags.size() % 5 == 1) {
                metrics = service.metrics();
                leastOld =
                        Math.min(leastOld, sum(metrics, "jvm_memory_used_bytes{area=\"heap\",id=\"G1 Old Gen\"") / 1e6);
            }
            Thread.sleep(1000);
        } while (System.currentTimeMillis() < endMillis);
        return new Minute(
                Collections.max(lags),
                leastOld,
                String.format(
                        "lag median %.1f s, worst %.1f s; old heap %.0f MB, estimate %.0f MB; so far: processor %.0f s, work %.0f s,"
                                + " %.0f checkpoints in %.0f s, %.0f cycles, %d MB sent",
                        Workbench.median(lags),
                        Collections.max(lags),
                        leastOld,
                        sum(metrics, "shadowheap_memory_used_bytes") / 1e6,
                        service.processorSeconds(),
                        sum(metrics, "shadowheap_work_seconds_sum"),
                        sum(metrics, "shadowheap_checkpoints_seconds_count"),
                        sum(metrics, "shadowheap_checkpoints_seconds_sum"),
                        sum(metrics, "shadowheap_cycles_total"),
                        jvms.stream().mapToLong(WalkedJvm::sentBytes).sum() / 1_000_000));
    }

    private static double lagSeconds(Connection database, List<WalkedJvm> jvms) throws SQLException {
        Map<UUID, Long> framesByRun = new HashMap<>();
        long now = System.currentTimeMillis();
        try (Statement statement = database.createStatement();
                ResultSet rows = statement.executeQuery("select run_id, frames, error from runs")) {
            while (rows.next()) {
                if (rows.getString("error") != null) {
                    throw new IllegalStateException("a run has stopped: " + rows.getString("error"));
                }
                framesByRun.put(rows.getObject("run_id", UUID.class), rows.getLong("frames"));
            }
        }
        return jvms.stream()
                        .mapToLong(jvm -> jvm.lagMillis(framesByRun.getOrDefault(jvm.runId(), 0L), now))
                        .max()
                        .orElseThrow()
                / 1e3;
    }

    private static double sum(String metrics, String prefix) {
        return metrics.lines()
                .filter(line -> line.startsWith(prefix))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }
}
