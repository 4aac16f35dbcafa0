package io.shadowheap.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmCollection.Kind;
import io.shadowheap.events.JvmDescribed;
import io.shadowheap.events.Notice;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One run of a real JVM, told by its recording and by several logs at once. */
class RecordingAndLogTest {
    private static final long MEGABYTE = 1 << 20;

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "17, G1, G1", "17, Parallel, Parallel", "17, Serial, Serial", "17, Shenandoah, Shenandoah", "17, Z, ZGC",
        "25, G1, G1", "25, Parallel, Parallel", "25, Serial, Serial", "25, Shenandoah, Shenandoah", "25, Z, ZGC"
    })
    void allAgreeOnTheCollections(int jdk, String flag, String collector) throws Exception {
        String flags = "-Xmx48m -XX:+Use" + flag + "GC -Dpassword=" + Subject.SECRET
                + " -XX:StartFlightRecording=filename=" + directory.resolve("run.jfr")
                + " -Xlog:gc*,gc+age=trace,gc+phases=debug,gc+phases+ref=debug:file=" + directory.resolve("full.log")
                + ":time,uptime,timemillis,uptimenanos,hostname,pid,tid,level,tags"
                + " -Xlog:gc:file=" + directory.resolve("bare.log") + ":none";
        try (var jvm = new RealJvm(jdk, flags)) {
            jvm.tell("churn").finish();
        }
        Heard recording = Heard.from(directory.resolve("run.jfr"));
        Heard log = Heard.from(directory.resolve("full.log"));
        Heard bare = Heard.from(directory.resolve("bare.log"));

        for (Heard heard : List.of(recording, log, bare)) {
            assertThat(heard.all(JvmDescribed.class))
                    .last()
                    .extracting(JvmDescribed::collector)
                    .isEqualTo(collector);
            assertThat(heard.notices(Notice.Kind.PARTIAL)).isEmpty();
        }
        assertThat(recording.events.toString()).doesNotContain(Subject.SECRET);
        assertThat(recording.collections()).hasSizeGreaterThan(3);
        Map<Long, JvmCollection> logged = byId(log);
        Map<Long, JvmCollection> barelyLogged = byId(bare);
        for (JvmCollection recorded : recording.collections()) {
            assertAgree(recorded, logged.get(recorded.id()));
            assertThat(barelyLogged.get(recorded.id()).kind()).isEqualTo(recorded.kind());
        }

        // The recording starts later and ends sooner. In between it lacks only the young pauses that did nothing.
        var ids = byId(recording).keySet().stream().mapToLong(Long::longValue).summaryStatistics();
        assertThat(log.collections())
                .filteredOn(collection -> collection.id() > ids.getMin() && collection.id() < ids.getMax())
                .filteredOn(collection -> collection.kind() != Kind.CONCURRENT
                        && !collection.before().equals(withoutCommitted(collection)))
                .extracting(JvmCollection::id)
                .isSubsetOf(byId(recording).keySet());
        assertThat(Analysis.of(directory.resolve("run.jfr")).summary().collections())
                .hasSameSizeAs(recording.collections());
        assertThat(Analysis.of(directory.resolve("full.log")).summary().collections())
                .hasSameSizeAs(log.collections());
    }

    private static JvmCollection.Occupancy withoutCommitted(JvmCollection collection) {
        var after = collection.after();
        return new JvmCollection.Occupancy(
                after.usedBytes(),
                null,
                after.edenBytes(),
                after.survivorBytes(),
                after.oldBytes(),
                after.humongousBytes());
    }

    private static void assertAgree(JvmCollection recorded, JvmCollection logged) {
        assertThat(logged).as("GC(%d)", recorded.id()).isNotNull();
        assertThat(logged.kind()).isEqualTo(recorded.kind());
        // The two clocks start and stop a few instructions apart, which a busy machine can stretch.
        assertThat(logged.pauseMillis()).isCloseTo(recorded.pauseMillis(), within(100.0));
        if (recorded.kind() == Kind.CONCURRENT) {
            return;
        }
        assertThat(logged.cause()).isEqualTo(recorded.cause());
        assertThat(logged.before().usedBytes()).isCloseTo(recorded.before().usedBytes(), within(2 * MEGABYTE));
        assertThat(logged.after().usedBytes()).isCloseTo(recorded.after().usedBytes(), within(MEGABYTE));
        if (!recorded.bytesByAge().isEmpty()) {
            assertThat(logged.bytesByAge()).isEqualTo(recorded.bytesByAge());
        }
        if (recorded.tenuringThreshold() != null && logged.tenuringThreshold() != null) {
            assertThat(logged.tenuringThreshold()).isEqualTo(recorded.tenuringThreshold());
        }
        assertThat(logged.references()).hasSameSizeAs(recorded.references());
    }

    private static Map<Long, JvmCollection> byId(Heard heard) {
        return heard.collections().stream().collect(Collectors.toMap(JvmCollection::id, collection -> collection));
    }
}
