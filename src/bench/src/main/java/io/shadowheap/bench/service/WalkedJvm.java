package io.shadowheap.bench.service;

import io.shadowheap.events.frame.FrameHeader;
import io.shadowheap.events.frame.FrameWriter;
import io.shadowheap.events.generate.WalkedRunGenerator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** An agent's frames for a JVM with a gigabyte live, a second at a time, and when each was due. */
final class WalkedJvm {
    private static final long LIVE_BYTES = 1L << 30;

    private final UUID runId = UUID.randomUUID();
    private final FrameWriter writer;
    private final WalkedRunGenerator generator;
    private final List<Long> dueMillisByFrame = new ArrayList<>();
    private long dueMillis;
    private long sentBytes;

    WalkedJvm(int seed, int objects, Producer<String, byte[]> producer) {
        writer = new FrameWriter(runId, frame -> {
            dueMillisByFrame.add(dueMillis);
            sentBytes += frame.length;
            producer.send(new ProducerRecord<>(FrameHeader.TOPIC, runId.toString(), frame));
        });
        generator = new WalkedRunGenerator(seed, objects, LIVE_BYTES, writer);
    }

    static Producer<String, byte[]> producer(PackagedService service) {
        return new KafkaProducer<>(
                Map.<String, Object>of("bootstrap.servers", service.kafka()),
                new StringSerializer(),
                new ByteArraySerializer());
    }

    UUID runId() {
        return runId;
    }

    /** Sends the baseline, or else the next second. */
    synchronized void step(long epochMillis) {
        dueMillis = epochMillis;
        if (dueMillisByFrame.isEmpty()) {
            generator.start("simulated", epochMillis);
        } else {
            generator.tick();
        }
        writer.flush();
    }

    synchronized long sentBytes() {
        return sentBytes;
    }

    /** How long ago the first frame after so many was due, or 0 if there is none. */
    synchronized long lagMillis(long storedFrames, long nowMillis) {
        return storedFrames < dueMillisByFrame.size()
                ? Math.max(0, nowMillis - dueMillisByFrame.get((int) storedFrames))
                : 0;
    }

    synchronized int frames() {
        return dueMillisByFrame.size();
    }
}
