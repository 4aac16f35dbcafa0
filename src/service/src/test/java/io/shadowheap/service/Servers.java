package io.shadowheap.service;

import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import io.shadowheap.embedded.DataDirectory;
import io.shadowheap.embedded.DatabaseAccess.Role;
import io.shadowheap.embedded.EmbeddedKafka;
import io.shadowheap.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** The real broker and database, for all of the service's tests. */
public final class Servers implements QuarkusTestResourceLifecycleManager {
    private DataDirectory data;
    private EmbeddedPostgres postgres;
    private EmbeddedKafka kafka;

    @Override
    public Map<String, String> start() {
        try {
            data = DataDirectory.lock(Files.createTempDirectory("shadowheap-test"));
            postgres = EmbeddedPostgres.start(data, 0);
            kafka = EmbeddedKafka.start(data, 0);
            return Map.of(
                    "quarkus.datasource.jdbc.url", postgres.access().url(Role.SERVICE),
                    "quarkus.datasource.username", Role.SERVICE.user(),
                    "quarkus.datasource.password", postgres.access().password(Role.SERVICE),
                    "kafka.bootstrap.servers", kafka.address(),
                    "shadowheap.uploads", data.part("uploads").toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void stop() {
        try {
            kafka.close();
            postgres.close();
            data.close();
            FileUtils.deleteDirectory(data.root().toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
