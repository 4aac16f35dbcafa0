package io.shadowheap.cli;

import io.shadowheap.events.EventSink;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.frame.FrameHeader;
import io.shadowheap.events.frame.FrameWriter;
import io.shadowheap.events.generate.ExactStreamGenerator;
import io.shadowheap.events.generate.WalkedRunGenerator;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A seeded stream under a fresh run id, sent a share at a time to one partition. */
final class RecordedRun {
    /** The history, less our own timings, how the work fell among our workers, and a sum whose rounding follows the batches. */
    private static final List<String> COMPARED = List.of(
            "runs",
            "cycles",
            "heap_layouts",
            "marking_stats",
            "evacuation_stats",
            "policy_states",
            "region_liveness",
            "class_liveness",
            "survivor_predictions",
            "card_sources",
            "site_survival",
            "analyses",
            "holders",
            "class_retained",
            "leak_suspects",
            "verdicts",
            "dominators",
            "jvm_collections",
            "heartbeats",
            "walks",
            "gaps");

    private static final String LEFT_OUT = "'{run_id,created_at,seen_at,millis,overflows,pause_millis}'::text[]";

    final UUID id = UUID.randomUUID();
    private final BiConsumer<EventSink, Runnable> stream;
    private final int partition;
    private final List<byte[]> frames = new ArrayList<>();
    private int sent;

    private RecordedRun(BiConsumer<EventSink, Runnable> stream, int partition) {
        this.stream = stream;
        this.partition = partition;
        var writer = new FrameWriter(id, frames::add);
        stream.accept(writer, writer::flush);
        writer.flush();
    }

    static RecordedRun exact(long events) {
        return new RecordedRun((sink, flush) -> new ExactStreamGenerator(11, 10_000).emit("exact", events, sink), 0);
    }

    static RecordedRun walked(int seconds) {
        return walked(20_000, seconds);
    }

    static RecordedRun walked(int objects, int seconds) {
        return new RecordedRun(
                (sink, flush) -> {
                    var generator = new WalkedRunGenerator(5, objects, 20 << 20, sink);
                    generator.start("walked", 0);
                    for (int second = 0; second < seconds; second++) {
                        flush.run();
                        generator.tick();
                    }
                    sink.event(new RunEnded());
                },
                1);
    }

    /** The same events, as another run. */
    RecordedRun twin(int otherPartition) {
        return new RecordedRun(stream, otherPartition);
    }

    int sent() {
        return sent;
    }

    /** Sends what is unsent of this share of the frames. */
    void sendUpTo(double share, Producer<String, byte[]> producer) {
        for (; sent < (int) (share * frames.size()); sent++) {
            producer.send(new ProducerRecord<>(FrameHeader.TOPIC, partition, id.toString(), frames.get(sent)));
        }
    }

    void repeatLast(Producer<String, byte[]> producer) {
        producer.send(new ProducerRecord<>(FrameHeader.TOPIC, partition, id.toString(), frames.get(sent - 1)));
    }

    /** For each table, its number of rows and a digest of them. */
    Map<String, String> history(SystemPostgres postgres, String database) throws SQLException {
        Map<String, String> digestByTable = new TreeMap<>();
        String query = String.join(
                " union all ",
                COMPARED.stream()
                        .map(table -> """
                select '%s=' || count(*) || ' rows, ' || coalesce(sum(hashtextextended((to_jsonb(t) - %s)::text, 0)), 0)
                from %s t where run_id = '%s'""".formatted(table, LEFT_OUT, table, id))
                        .toList());
        postgres.query(database, query).forEach(line -> digestByTable.put(line.split("=")[0], line.split("=")[1]));
        return digestByTable;
    }
}
