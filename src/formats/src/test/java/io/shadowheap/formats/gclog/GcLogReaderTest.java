package io.shadowheap.formats.gclog;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.JvmCollection.Kind;
import io.shadowheap.events.JvmCollection.Occupancy;
import io.shadowheap.events.JvmCollection.Phase;
import io.shadowheap.events.JvmCollection.References;
import io.shadowheap.events.Notice;
import io.shadowheap.events.RunStarted;
import io.shadowheap.formats.Heard;
import io.shadowheap.formats.RealJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GcLogReaderTest {
    private static final long MB = 1 << 20;
    private static final String G1 = """
            [0.004s][info][gc] Using G1
            [0.005s][info][gc,init] Heap Region Size: 1M
            [0.500s][info][gc,start] GC(0) Pause Young (Normal) (G1 Evacuation Pause)
            [0.500s][debug][gc,age ] GC(0) Desired survivor size 524288 bytes, new threshold 7 (max threshold 15)
            [0.504s][info][gc,phases] GC(0)   Evacuate Collection Set: 4.0ms
            [0.504s][debug][gc,phases] GC(0)     Object Copy (ms):   Min:  3.0, Avg:  3.5, Max:  4.0, Diff:  1.0, Sum:  7.0, Workers: 2
            [0.504s][debug][gc,phases,ref] GC(0)       WeakReference Discovered: 25, Dropped: 0, Processed: 25
            [0.504s][trace][gc,age ] GC(0) - age   2:    1046960 bytes,    1046960 total
            [0.504s][info][gc,heap ] GC(0) Eden regions: 6->0(7)
            [0.504s][info][gc,heap ] GC(0) Survivor regions: 1->1(1)
            [0.504s][info][gc,heap ] GC(0) Old regions: 0->1
            [0.504s][info][gc,heap ] GC(0) Humongous regions: 2->2
            [0.505s][info][gc      ] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 8M->3M(80M) 4.596ms
            [0.505s][info][gc,cpu  ] GC(0) User=0.01s Sys=0.00s Real=0.00s
            [1.600s][info][gc      ] GC(1) Pause Young (Mixed) (G1 Evacuation Pause) (Evacuation Failure: Allocation) 76M->79M(80M) 1.546ms
            [1.700s][info][gc      ] GC(2) Pause Full (System.gc()) 79M->23M(80M) 1014.584ms
            """;

    @TempDir
    Path directory;

    @Test
    void detailedPauseGivesAllItsFigures() throws IOException {
        List<JvmCollection> collections = read(G1).collections();

        assertThat(collections.get(0))
                .isEqualTo(new JvmCollection(
                        0,
                        Kind.YOUNG,
                        "Pause Young (Normal)",
                        "G1 Evacuation Pause",
                        500_404,
                        4.596,
                        4.596,
                        4.596,
                        new Occupancy(8 * MB, null, 6 * MB, MB, 0L, 2 * MB),
                        new Occupancy(3 * MB, 80 * MB, 0L, 1_046_960L, MB, 2 * MB),
                        7,
                        false,
                        List.of(0L, 1_046_960L),
                        List.of(
                                new Phase("Pause Young (Normal)", 0, false, 4.596),
                                new Phase("Evacuate Collection Set", 1, false, 4),
                                new Phase("Object Copy", 2, false, 3.5)),
                        List.of(new References(ClassDefined.Kind.WEAK_REFERENCE, 25))));
        assertThat(collections.subList(1, 3))
                .extracting(
                        JvmCollection::kind,
                        JvmCollection::cause,
                        JvmCollection::evacuationFailed,
                        JvmCollection::pauseMillis)
                .containsExactly(
                        tuple(Kind.MIXED, "G1 Evacuation Pause", true, 1.546),
                        tuple(Kind.FULL, "System.gc()", false, 1014.584));
    }

    @Test
    void logsAsUsersHaveThemReadTheSame() throws IOException {
        List<JvmCollection> clean = read(G1).collections();
        List<String> variants = List.of(
                G1.replaceAll("(\\d)\\.(\\d)", "$1,$2"),
                G1.replace("\n", "\r\n"),
                G1.replace(' ', '\u00a0'),
                G1.replace("\n", "  \r"),
                "\uFEFF" + G1.strip(),
                G1.replaceAll("\\[0?(\\d?)\\.(\\d+)s]", "[$1$2ms]"),
                G1.replaceAll("(?m)^", "web-1  | "),
                G1.replace("\n", "\n{\"event\":\"order [7] took 3.5ms\"}\n"),
                G1.replace("\n", "\nworking..."),
                "x".repeat(300_000) + "\n" + G1,
                "\0".repeat(300_000) + G1);

        for (String variant : variants) {
            assertThat(read(variant).collections())
                    .as("variant %d", variants.indexOf(variant))
                    .isEqualTo(clean);
        }
        assertThat(Heard.from(Files.writeString(directory.resolve("powershell.log"), G1, UTF_16))
                        .collections())
                .isEqualTo(clean);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[2024-01-31T10:00:00.000+0100] Using Serial\n[2024-01-31T10:00:02.000+0100]",
                "[1706691600000ms] Using Serial\n[1706691602000ms]",
                "[2024-01-31T10:00:02.000+0100][2.000s][4711]"
            })
    void wallClockDecoratorsDateTheRun(String start) throws IOException {
        Heard heard = read(start + " GC(0) Pause Young (Allocation Failure) 20M->2M(77M) 500.000ms");

        assertThat(heard.all(RunStarted.class).get(0).startEpochMillis())
                .isEqualTo(Instant.parse("2024-01-31T09:00:00Z").toEpochMilli());
        assertThat(heard.collections().get(0).startMicros()).isEqualTo(1_500_000);
    }

    @Test
    void logWithoutTimesSaysSo() throws IOException {
        Heard heard = read(G1.replaceAll("(?m)^\\[.*] ", ""));

        assertThat(heard.collections()).extracting(JvmCollection::pauseMillis).containsExactly(4.596, 1.546, 1014.584);
        assertThat(heard.notices(Notice.Kind.ASSUMED))
                .singleElement()
                .asString()
                .contains("no times");
    }

    @Test
    void logThatIsCutShortIsPartial() throws IOException {
        Heard heard = read(G1.substring(0, G1.length() - 5));

        assertThat(heard.collections()).hasSize(2);
        assertThat(heard.notices(Notice.Kind.PARTIAL))
                .singleElement()
                .asString()
                .contains("the end of 1 pause");
    }

    @Test
    void twoJvmsInOneLogAreRefused() {
        assertThatThrownBy(() -> read(G1 + G1)).hasMessageContaining("line 17: the log starts over");
    }

    @Test
    void rotatedSetReadsAsTheWholeLog() throws Exception {
        Path set = Files.createDirectory(directory.resolve("set"));
        String flags = "-Xmx32m -XX:+UseG1GC -Xlog:gc*:file=" + directory.resolve("whole.log") + " -Xlog:gc*:file="
                + set.resolve("gc.log") + "::filecount=1000,filesize=4k";
        try (var jvm = new RealJvm(Runtime.version().feature(), flags)) {
            jvm.tell("churn").finish();
        }
        Path[] files;
        try (Stream<Path> listed = Files.list(set)) {
            files = listed.sorted().toArray(Path[]::new);
        }
        Heard rotated = Heard.from(files);

        assertThat(files).hasSizeGreaterThan(6);
        assertThat(rotated.collections())
                .isEqualTo(Heard.from(directory.resolve("whole.log")).collections());
        assertThat(rotated.all(Notice.class)).isEmpty();
        assertThat(Heard.from(files[1], files[5]).notices(Notice.Kind.PARTIAL))
                .anyMatch(notice -> notice.contains("a rotated file may be missing"));
    }

    @Test
    void aRotatedFileIsNotPlacedByAMarkingThatOutlastedItsPauses() throws IOException {
        Path earlier = Files.writeString(directory.resolve("gc.log.1"), """
                [1.000s][info][gc] GC(5) Concurrent Mark Cycle
                [1.100s][info][gc] GC(6) Pause Young (Normal) (G1 Evacuation Pause) 30M->29M(32M) 1.000ms
                """);
        Path middle = Files.writeString(directory.resolve("gc.log.2"), """
                [1.200s][info][gc] GC(7) Pause Young (Normal) (G1 Evacuation Pause) 31M->30M(32M) 1.000ms
                """);
        Path later = Files.writeString(directory.resolve("gc.log.0"), """
                [1.300s][info][gc] GC(8) Pause Full (G1 Compaction Pause) 31M->9M(32M) 3.000ms
                [1.301s][info][gc] GC(5) Concurrent Mark Cycle 301.000ms
                """);

        assertThat(Heard.from(later, earlier, middle).collections())
                .extracting(JvmCollection::id)
                .containsExactly(6L, 7L, 8L, 5L);
    }

    private Heard read(String log) throws IOException {
        return Heard.from(Files.writeString(directory.resolve("gc.log"), log));
    }
}
