package io.shadowheap.formats.hprof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shadowheap.engine.report.RunSummary;
import io.shadowheap.events.IgnoringSink;
import io.shadowheap.events.RootKind;
import io.shadowheap.formats.Analysis;
import io.shadowheap.formats.Heard;
import io.shadowheap.formats.ReadOptions;
import io.shadowheap.formats.RunFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DumpReaderTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(ints = {4, 8})
    void reachableAndUnreachableAddUp(int idBytes) throws IOException {
        RunSummary summary =
                Analysis.of(write(TestDump.example(idBytes).toBytes())).summary();

        assertThat(summary.partial()).isFalse();
        // Three mirrors, the array and two nodes; then the third node and the byte array.
        assertThat(summary.heap().liveObjects()).isEqualTo(6);
        assertThat(summary.heap().objects()).isEqualTo(8);
    }

    /** Lengths around that of one event, and of the input's buffer. */
    @ParameterizedTest
    @ValueSource(ints = {4096, 4097, 9000, 32_000, 100_000})
    void everyElementOfALongArrayHolds(int length) throws IOException {
        long[] elements =
                LongStream.range(0, length).map(i -> 0x100000 + 16 * i).toArray();
        TestDump dump = new TestDump(8).array(0x2000, elements).root(0xff, 0x2000);
        Arrays.stream(elements).forEach(address -> dump.node(address, 0));

        assertThat(Analysis.of(write(dump.toBytes())).instances("app.Node")).isEqualTo(length);
    }

    @Test
    void everyKindOfRootHolds() throws IOException {
        TestDump dump = new TestDump(4)
                .root(0xff, 0x2000)
                .root(0x01, 0x2010, 0)
                .root(0x02, 0x2020, 1, 0)
                .root(0x03, 0x2030, 1, 0)
                .root(0x04, 0x2040, 1)
                .root(0x05, 0x2050)
                .root(0x06, 0x2060, 1)
                .root(0x07, 0x2070)
                .root(0x08, 0x2080, 1, 0);
        for (long address = 0x2090; address >= 0x2000; address -= 0x10) {
            dump.node(address, 0);
        }
        Path file = write(dump.toBytes());

        assertThat(Analysis.of(file).instances("app.Node")).isEqualTo(9);
        List<RootKind> kinds = new ArrayList<>();
        RunFiles.read(List.of(file), ReadOptions.DEFAULTS, new IgnoringSink() {
            @Override
            public void root(long rootId, RootKind kind, long targetId, int threadId, int frame) {
                kinds.add(kind);
            }
        });
        assertThat(kinds)
                .containsOnly(
                        RootKind.UNKNOWN,
                        RootKind.JNI_GLOBAL,
                        RootKind.THREAD_STACK,
                        RootKind.SYSTEM_CLASS,
                        RootKind.MONITOR);
    }

    @Test
    void dumpThatIsCutShortGivesCountsButNoLiveness() throws IOException {
        byte[] whole = TestDump.example(8).toBytes();
        Analysis analysis = Analysis.of(write(Arrays.copyOf(whole, whole.length - 30)));

        assertThat(analysis.summary().partial()).isTrue();
        assertThat(analysis.summary().heap().liveBytes()).isNull();
        assertThat(analysis.summary().notices())
                .anyMatch(notice -> notice.contains("cut short") && notice.contains("no liveness"));
        assertThat(analysis.instances("app.Node")).isEqualTo(3);
    }

    @Test
    void segmentOfLengthZeroIsReadToTheEndOfTheFile() throws IOException {
        TestDump dump = TestDump.example(8);

        RunSummary crashed = Analysis.of(write(dump.upToHeapEnd(0))).summary();
        assertThat(crashed.partial()).isTrue();
        assertThat(crashed.heap().objects()).isEqualTo(8);
        assertThat(crashed.heap().liveObjects()).isNull();

        RunSummary ended = Analysis.of(write(dump.pack(dump.upToHeapEnd(0), dump.endMark())))
                .summary();
        assertThat(ended.partial()).isTrue();
        assertThat(ended.heap().liveObjects()).isEqualTo(6);
    }

    @Test
    void lengthThatTheFileDoesNotBackAllocatesNothing() throws IOException {
        TestDump dump = TestDump.example(8).bytes(0x3000, Integer.MAX_VALUE, 10);
        RunSummary summary = Analysis.of(write(dump.toBytes())).summary();

        assertThat(summary.partial()).isTrue();
        assertThat(summary.heap().objects()).isEqualTo(8);
    }

    @Test
    void objectWithoutItsClassRulesOutLiveness() throws IOException {
        RunSummary summary = Analysis.of(write(
                        TestDump.example(8).instance(0x3000, 0x1900, 0x2300).toBytes()))
                .summary();

        assertThat(summary.heap().liveBytes()).isNull();
        assertThat(summary.notices())
                .anyMatch(notice -> notice.contains("the classes of 1 of its objects are missing"));
    }

    /** Two arrays make a segment of over 2 GiB; three, one whose length has wrapped around. The file is sparse. */
    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void hugeArraysAreSkippedUnread(int arrays) throws IOException {
        int length = 1_500_000_000;
        TestDump dump = TestDump.example(8);
        Path file = write(dump.upToHeapEnd(dump.heapBytes() + arrays * (18L + length)));
        try (var out = new RandomAccessFile(file.toFile(), "rw")) {
            out.seek(out.length());
            for (long i = 1; i <= arrays; i++) {
                out.write(0x23);
                out.writeLong(i << 31);
                out.writeLong(length);
                out.write(8);
                out.seek(out.getFilePointer() + length);
            }
            out.write(dump.endMark());
        }
        RunSummary summary = Analysis.of(file).summary();

        assertThat(summary.partial()).isFalse();
        assertThat(summary.heap().objects()).isEqualTo(8 + arrays);
        assertThat(summary.heap().bytes()).isBetween((long) arrays * length, (long) arrays * length + 4096);
    }

    @Test
    void admissionHearsTheSizeBeforeAnyEvent() throws IOException {
        Path file = write(TestDump.example(8).toBytes());
        ReadOptions refusing = ReadOptions.DEFAULTS.withAdmission(size -> {
            throw new IllegalStateException(size.objects() + " objects");
        });
        var heard = new Heard();

        assertThatThrownBy(() -> RunFiles.read(List.of(file), refusing, heard)).hasMessage("8 objects");
        assertThat(heard.events).isEmpty();
    }

    private Path write(byte[] bytes) throws IOException {
        return Files.write(directory.resolve("test.hprof"), bytes);
    }
}
