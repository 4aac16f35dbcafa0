package io.shadowheap.service.ingest;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Notes when each batch was polled. Batches wait in a queue, so one may date from before its partition was lost and
 * claimed again, and would then move the position past records that nobody has seen.
 */
@RegisterForReflection
public final class PollStamp implements ConsumerInterceptor<String, byte[]> {
    private static final String HEADER = "shadowheap-polled";

    /** @param records one partition's share of a batch */
    static boolean belongTo(Lease lease, List<ConsumerRecord<String, byte[]>> records) {
        byte[] stamp = records.get(0).headers().lastHeader(HEADER).value();
        return ByteBuffer.wrap(stamp).getLong() - lease.claimedNanos() >= 0;
    }

    @Override
    public ConsumerRecords<String, byte[]> onConsume(ConsumerRecords<String, byte[]> batch) {
        byte[] stamp =
                ByteBuffer.allocate(Long.BYTES).putLong(System.nanoTime()).array();
        for (TopicPartition partition : batch.partitions()) {
            batch.records(partition).get(0).headers().add(HEADER, stamp);
        }
        return batch;
    }

    @Override
    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
}
