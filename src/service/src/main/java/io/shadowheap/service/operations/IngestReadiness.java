package io.shadowheap.service.operations;

import io.shadowheap.service.ingest.Backlog;
import io.shadowheap.service.ingest.Patience;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Down while Kafka does not answer or the history cannot be written. A database with a full disk still answers pings. */
@Readiness
@Singleton
class IngestReadiness implements HealthCheck {
    private final Backlog backlog;

    IngestReadiness(Backlog backlog) {
        this.backlog = backlog;
    }

    @Override
    public HealthCheckResponse call() {
        boolean kafka = backlog.isKafkaReachable();
        boolean waiting = Patience.isWaiting();
        return HealthCheckResponse.named("Ingest")
                .status(kafka && !waiting)
                .withData("kafkaAnswers", kafka)
                .withData("waitingOutAnOutage", waiting)
                .build();
    }
}
