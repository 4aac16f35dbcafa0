package io.shadowheap.bench.service;

import io.shadowheap.bench.Benchmark;
import io.shadowheap.bench.Workbench;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.Producer;

/**
 * How much history does a day add, for a JVM with a 2 GB heap, a young collection every second and a marking every 30?
 * Measures an hour, after the first cycles, which keep all their detail. The number of objects makes no difference.
 */
public final class HistoryBenchmark implements Benchmark {
    private static final int OBJECTS = 200_000;
    private static final int SETTLING_SECONDS = 600;
    private static final double GOAL_MEGABYTES = 300;

    @Override
    public String name() {
        return "history";
    }

    @Override
    public void run(Workbench bench) throws Exception {
        try (var service = new PackagedService(bench);
                Producer<String, byte[]> producer = WalkedJvm.producer(service);
                Connection database = service.database();
                Statement statement = database.createStatement()) {
            var jvm = new WalkedJvm(1, OBJECTS, producer);
            Map<String, Long> before = sizesAfter(SETTLING_SECONDS, jvm, statement);
            double total = 0;
            for (var table :
                    sizesAfter(TimeUnit.HOURS.toSeconds(1), jvm, statement).entrySet()) {
                double megabytes = (table.getValue() - before.getOrDefault(table.getKey(), 0L)) * 24 / 1e6;
                total += megabytes;
                if (megabytes >= 1) {
                    System.err.printf("%-20s %4.0f MB a day%n", table.getKey(), megabytes);
                }
            }
            bench.lowerIsBetter("History of a busy JVM's day, beside the goal", total, GOAL_MEGABYTES, "MB");
        }
    }

    /** With indexes, and without the dead rows that autovacuum reuses. */
    private static Map<String, Long> sizesAfter(long seconds, WalkedJvm jvm, Statement statement)
            throws SQLException, InterruptedException {
        for (long second = 0; second < seconds; second++) {
            jvm.step(System.currentTimeMillis());
        }
        while (!statement
                .executeQuery("select from runs where state = 'failed' or frames = " + jvm.frames())
                .next()) {
            Thread.sleep(200);
        }
        statement.execute("vacuum full");
        Map<String, Long> bytesByTable = new TreeMap<>();
        try (ResultSet rows = statement.executeQuery(
                "select relname, pg_total_relation_size(relid) from pg_stat_user_tables where schemaname <> 'ingest'")) {
            while (rows.next()) {
                bytesByTable.put(rows.getString(1), rows.getLong(2));
            }
        }
        if (statement.executeQuery("select from runs where state = 'failed'").next()) {
            throw new IllegalStateException("the run failed");
        }
        return bytesByTable;
    }
}
