package io.shadowheap.service.ingest;

import io.quarkus.runtime.configuration.MemorySize;
import io.shadowheap.engine.mark.MarkSettings;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithConverter;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.Optional;
import org.eclipse.microprofile.config.spi.Converter;

/** Users set these as environment variables, such as {@code SHADOWHEAP_INGEST_RUN_MEMORY=2G}. */
@ConfigMapping(prefix = "shadowheap.ingest")
public interface IngestSettings {
    /** For all shadow heaps of this instance together. */
    Optional<MemorySize> totalMemory();

    Optional<MemorySize> runMemory();

    /** The least work on a run between two checkpoints. */
    @WithDefault("3s")
    Duration checkpointWork();

    @WithDefault("1m")
    Duration silentAfter();

    /** The share of their time that concurrent markers work. They sleep for the rest. */
    @WithDefault("1")
    @WithConverter(Overhead.class)
    double markingOverhead();

    /** A run that has had no frame for this long is deleted. */
    Optional<Duration> retention();

    /** Has a share that the engine would refuse stop the service's start, rather than fail each run. */
    final class Overhead implements Converter<Double> {
        private static final long serialVersionUID = 1;

        @Override
        public Double convert(String text) {
            return MarkSettings.DEFAULTS.withOverhead(Double.parseDouble(text)).overhead();
        }
    }
}
