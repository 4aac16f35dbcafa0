package io.shadowheap.service.ingest;

import io.quarkus.logging.Log;
import io.quarkus.scheduler.Scheduled;
import io.shadowheap.service.storage.Sql;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import io.smallrye.reactive.messaging.kafka.KafkaConsumerRebalanceListener;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** Keeps this instance's leases in step with the partitions that its consumer group gives it. */
@Singleton
@Identifier("frame-positions")
public class Ownership implements KafkaConsumerRebalanceListener {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final RunWorkers workers;
    private final Instance<KafkaClientService> clients;

    Ownership(RunWorkers workers, Instance<KafkaClientService> clients) {
        this.workers = workers;
        this.clients = clients;
    }

    /** Called after every rebalance. Partitions that stay with us keep their leases, and their runs stay in memory. */
    @Override
    public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> added) {
        for (TopicPartition partition : consumer.assignment()) {
            Lease held = workers.lease(partition.partition());
            if (held == null || added.contains(partition) || !patiently(held::hold)) {
                workers.disown(partition.partition());
                Lease lease = patiently(() -> Lease.claim(partition.partition()));
                consumer.seek(partition, lease.startOffset());
                workers.own(lease);
            }
        }
    }

    @Override
    public void onPartitionsRevoked(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        partitions.forEach(partition -> workers.disown(partition.partition()));
    }

    @Override
    public void onPartitionsLost(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        onPartitionsRevoked(consumer, partitions);
    }

    /** An instance that froze just before a claim makes it on waking, and so unseats the rightful owner. */
    @Scheduled(
            every = "5s",
            delayed = "5s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void settleDisputes() {
        Patience.once(() -> {
            if (workers.leases().stream().anyMatch(lease -> !Sql.inTransaction(lease::hold))) {
                Log.info("Another instance has claimed a partition of ours; asking Kafka whose it is");
                java.util.function.Consumer<Consumer<Object, Object>> rebalance = Consumer::enforceRebalance;
                clients.get()
                        .getConsumer(FrameConsumer.CHANNEL)
                        .runOnPollingThread(rebalance)
                        .await()
                        .atMost(TIMEOUT);
            }
        });
    }

    private <T> T patiently(Supplier<T> work) {
        return Patience.untilDone("claim a partition", workers::isStopped, () -> Sql.inTransaction(work::get));
    }
}
