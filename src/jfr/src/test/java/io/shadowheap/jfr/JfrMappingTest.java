package io.shadowheap.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import io.shadowheap.events.IgnoringSink;
import io.shadowheap.events.JvmCollection;
import java.lang.ref.Reference;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import jdk.jfr.consumer.RecordingStream;
import org.junit.jupiter.api.Test;

class JfrMappingTest {
    @Test
    void liveStreamYieldsWholeCollections() throws Exception {
        var sink = new IgnoringSink();
        var mapping = new JfrMapping(sink, Definitions.countingInto(sink), Instant.now());
        var full = new CompletableFuture<JvmCollection>();
        try (var stream = new RecordingStream()) {
            JfrMapping.COLLECTION_EVENTS.forEach(name -> stream.enable(name).withThreshold(Duration.ZERO));
            stream.onEvent(mapping::accept);
            stream.onError(full::completeExceptionally);
            stream.onFlush(() -> mapping.takeCollections().stream()
                    .filter(collection -> collection.kind() == JvmCollection.Kind.FULL)
                    .forEach(full::complete));
            stream.startAsync();
            // G1's figure before a collection leaves out the region in use, so there must be more than that to free.
            Reference.reachabilityFence(new byte[32 << 20]);
            System.gc();

            JvmCollection collection = full.get(60, TimeUnit.SECONDS);
            assertThat(collection.cause()).isEqualTo("System.gc()");
            assertThat(collection.pauseMillis()).isPositive();
            assertThat(collection.after().usedBytes())
                    .isBetween(1L, collection.before().usedBytes());
            assertThat(collection.references()).hasSize(4);
            assertThat(collection.phases().get(0).depth()).isZero();
        }
    }

    @Test
    void classesAreSpelledAsInSource() {
        assertThat(ClassNames.of("[[B")).isEqualTo("byte[][]");
        assertThat(ClassNames.of("[Ljava/util/HashMap$Node;")).isEqualTo("java.util.HashMap$Node[]");
        assertThat(ClassNames.of("a/B$$Lambda$1+0x00007f01")).isEqualTo("a.B$$Lambda$1/0x00007f01");
        assertThat(ClassNames.of("a.B$$Lambda$1+0x00007f01.1234")).isEqualTo("a.B$$Lambda$1/0x00007f01");
    }

    @Test
    void onlyMemoryFlagsWithoutTextAreKept() {
        var arguments = List.of(
                "-Xmx2g",
                "-Ddb.password=GC",
                "-XX:+UseG1GC",
                "-XX:HeapDumpPath=/home/ann",
                "-XX:OnOutOfMemoryError=page",
                "-XX:MaxRAMPercentage=75.0",
                "-XX:+TieredCompilation");
        assertThat(MemoryFlags.among(arguments)).containsExactly("-Xmx2g", "-XX:+UseG1GC", "-XX:MaxRAMPercentage=75.0");
    }
}
