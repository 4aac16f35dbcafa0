package io.shadowheap.formats.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmRegion;
import io.shadowheap.events.Notice;
import io.shadowheap.events.OldObjectSeen;
import io.shadowheap.events.StackFrame;
import io.shadowheap.formats.Analysis;
import io.shadowheap.formats.Heard;
import io.shadowheap.formats.Heard.Allocation;
import io.shadowheap.formats.PublicData;
import io.shadowheap.formats.RealJvm;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordingReaderTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "jdk21.jfr,                                   2, 103.247",
        "flight_recording_17eaMonitoredVM10440_3.jfr, 3,  13.480",
        "allocation_10s_before.jfr,                   8,  11.003"
    })
    void collectionsAreThePublishedOnes(String name, int count, double longestMillis) {
        List<JvmCollection> collections = read(name).collections();

        assertThat(collections)
                .hasSize(count)
                .allMatch(collection -> collection.before() != null && collection.after() != null);
        assertThat(collections.stream()
                        .mapToDouble(JvmCollection::longestPauseMillis)
                        .max()
                        .orElseThrow())
                .isCloseTo(longestMillis, within(0.0005));
        assertThat(Analysis.of(PublicData.file("jfr/" + name)).summary().collections())
                .hasSize(count);
    }

    @Test
    void fullCollectionsSamplesAndRegions() {
        Heard heard = read("jdk21.jfr");

        assertThat(heard.collections()).extracting(JvmCollection::kind).containsOnly(JvmCollection.Kind.FULL);
        // Its refills outnumber its 255 throttled samples.
        assertThat(heard.allocations).hasSize(335);
        assertThat(heard.all(JvmRegion.class)).extracting(JvmRegion::type).contains("Old");
    }

    @Test
    void oldObjectsComeWithTheirPaths() {
        Heard heard = read("flight_recording_17eaMonitoredVM10440_3.jfr");

        // Its 229 throttled samples tell of the same allocations as these refills.
        assertThat(heard.allocations).hasSize(290 + 69);
        // JMC names Object[], which leads by the sampled objects' own sizes. By what they stand for, it is a close
        // second, as the JDK's "jfr view allocation-by-class" also finds.
        assertThat(heaviest(heard, Allocation::className))
                .isEqualTo(Map.entry("java.io.ObjectStreamClass$WeakClassKey", 6_134_352L));
        heard.allocations.removeIf(allocation -> allocation.className().endsWith("WeakClassKey"));
        assertThat(heaviest(heard, Allocation::className).getKey()).isEqualTo("java.lang.Object[]");
        assertThat(heard.all(OldObjectSeen.class))
                .hasSize(9)
                .anyMatch(object -> object.path()
                                .indexOf(
                                        "jdk.management.jfr.internal.FlightRecorderMXBeanProvider.flightRecorderMXBean")
                        == 0);
    }

    @Test
    void formatOneHasItsOwnEventNames() {
        Heard heard = read("allocation_10s_before.jfr");

        assertThat(heard.allocations).hasSize(3321);
        assertThat(heaviest(heard, Allocation::className).getKey()).isEqualTo("java.lang.Integer");
    }

    @Test
    void sitesHaveTheirWholeStacks() throws IOException {
        Heard heard = read("object-allocations.jfr");
        List<RecordedEvent> events = RecordingFile.readAllEvents(PublicData.file("jfr/object-allocations.jfr"));
        long threads = events.stream()
                .filter(event -> event.getEventType().getName().equals("jdk.ObjectAllocationSample"))
                .map(event -> event.getThread().getId())
                .distinct()
                .count();
        assertThat(heard.allocations).as("all but each thread's first").hasSize(20_959 - (int) threads);

        // The published figure leaves out the warm-up, which an event of the test's own ends.
        Map<String, List<Instant>> timesByName = events.stream()
                .collect(Collectors.groupingBy(
                        event -> event.getEventType().getName(),
                        Collectors.mapping(RecordedEvent::getStartTime, Collectors.toList())));
        Instant reset = timesByName.get("jfrunit.Reset").get(0);
        long afterReset = timesByName.get("jdk.ObjectAllocationSample").stream()
                .filter(reset::isBefore)
                .count();
        heard.allocations
                .subList(0, heard.allocations.size() - (int) afterReset)
                .clear();
        var heaviest = heaviest(
                heard, allocation -> allocation.stack().stream().limit(40).toList());

        assertThat(heaviest.getValue()).isEqualTo(311_214_384);
        assertThat(heaviest.getKey()).startsWith(new StackFrame("java.io.BufferedReader", "<init>", 106));
    }

    @Test
    void asyncProfilerWeighsByTheBuffersTaken() {
        Heard heard = read("async-profiler-kafka.jfr.gz");

        assertThat(heard.allocations).hasSize(766);
        assertThat(heard.allocations.stream().mapToLong(Allocation::bytes).sum())
                .isEqualTo(1_606_418_432);
    }

    @Test
    void formatOfJdk8IsRefused() {
        Path file = PublicData.file("jfr/parallel-on-singlecpu.jfr");
        assertThatThrownBy(() -> Heard.from(file)).hasMessageContaining("JFR format 0.9");
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void recordingOfAKilledJvmGivesWhatWasFlushed(int jdk) throws Exception {
        Path chunk;
        try (var jvm = new RealJvm(
                jdk, "-Xmx48m -XX:StartFlightRecording -XX:FlightRecorderOptions=repository=" + directory)) {
            jvm.tell("churn");
            try (Stream<Path> files = Files.walk(directory)) {
                chunk = files.filter(file -> file.toString().endsWith(".jfr"))
                        .findFirst()
                        .orElseThrow();
            }
            // The size in the header grows at each flush, and the second from now is sure to hold all of the churn.
            for (int flushes = 0; flushes < 2; flushes++) {
                for (long size = declaredSize(chunk); declaredSize(chunk) == size; ) {
                    Thread.sleep(20);
                }
            }
        }
        Heard killed = Heard.from(chunk);
        assertThat(killed.notices(Notice.Kind.PARTIAL))
                .singleElement()
                .asString()
                .contains("killed");
        assertThat(killed.collections()).anyMatch(collection -> "System.gc()".equals(collection.cause()));

        byte[] bytes = Files.readAllBytes(chunk);
        Heard cut =
                Heard.from(Files.write(directory.resolve("cut"), Arrays.copyOf(bytes, (int) declaredSize(chunk) - 10)));
        assertThat(cut.notices(Notice.Kind.PARTIAL)).hasSize(1);
        assertThat(cut.collections()).isNotEmpty();
    }

    @Test
    void whatWasAllocatedBeforeTheRecordingIsLeftOut() throws Exception {
        Path file = directory.resolve("late.jfr");
        try (var jvm = new RealJvm(17, "-Xmx256m")) {
            jvm.tell("fill 600000").jcmd("JFR.start", "name=late");
            jvm.tell("fill 60000").jcmd("JFR.dump", "name=late", "filename=" + file);
        }

        long recordedBytes = RecordingFile.readAllEvents(file).stream()
                .filter(event -> event.getEventType().getName().equals("jdk.ObjectAllocationSample"))
                .mapToLong(event -> event.getLong("weight"))
                .sum();
        assertThat(Heard.from(file).allocations.stream()
                        .mapToLong(Allocation::bytes)
                        .sum())
                .isBetween(1L, recordedBytes / 4);
    }

    @Test
    void eventOfSizeZeroIsRefused() throws IOException {
        Path file = directory.resolve("zero.jfr");
        try (var recording = new Recording()) {
            recording.start();
            recording.dump(file);
        }
        byte[] bytes = Files.readAllBytes(file);
        bytes[Chunks.HEADER_BYTES] = 0;
        Files.write(file, bytes);

        assertThatThrownBy(() -> Heard.from(file))
                .hasMessage("zero.jfr: the recording is damaged at byte 68: an event has size 0");
    }

    private static long declaredSize(Path chunk) throws IOException {
        try (var in = Files.newInputStream(chunk)) {
            return ByteBuffer.wrap(in.readNBytes(16)).getLong(8);
        }
    }

    private static Heard read(String name) {
        return Heard.from(PublicData.file("jfr/" + name));
    }

    private static <K> Map.Entry<K, Long> heaviest(Heard heard, Function<Allocation, K> key) {
        return Collections.max(
                heard.allocations.stream()
                        .collect(Collectors.groupingBy(key, Collectors.summingLong(Allocation::bytes)))
                        .entrySet(),
                Map.Entry.comparingByValue());
    }
}
