package io.shadowheap.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class DiskGuardTest {
    @Test
    @Timeout(120)
    void theBrokerPausesWhileTheDiskIsFullAndComesBackWithItsData(@TempDir Path directory) throws Exception {
        var free = new AtomicLong(Long.MAX_VALUE);
        try (var data = DataDirectory.lock(directory);
                var broker = EmbeddedKafka.start(data, 0);
                var guard = new DiskGuard(broker, free::get);
                Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", broker.address()))) {
            admin.createTopics(List.of(new NewTopic("kept", 1, (short) 1)))
                    .all()
                    .get();

            free.set(DiskGuard.MIN_FREE_BYTES - 1);
            while (broker.isRunning()) {
                TimeUnit.MILLISECONDS.sleep(50);
            }
            free.set(Long.MAX_VALUE);

            assertThat(admin.listTopics().names().get()).contains("kept");
        }
    }
}
