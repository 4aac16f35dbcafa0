package io.shadowheap.formats.hprof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.shadowheap.engine.report.CycleReport;
import io.shadowheap.engine.report.RegionLiveness;
import io.shadowheap.engine.report.RunSummary;
import io.shadowheap.events.StackFrame;
import io.shadowheap.events.ThreadDefined;
import io.shadowheap.formats.Analysis;
import io.shadowheap.formats.Heard;
import io.shadowheap.formats.ReadOptions;
import io.shadowheap.formats.RealJvm;
import io.shadowheap.formats.RunFiles;
import io.shadowheap.formats.Subject;
import io.shadowheap.formats.jsonl.JsonLinesWriter;
import io.shadowheap.jfr.ClassNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Dumps of real JVMs, beside what those JVMs say of their own heaps. */
class RealDumpsTest {
    private static final int THIS_JDK = Runtime.version().feature();
    private static final Pattern HISTOGRAM_ROW = Pattern.compile("(?m)^ *\\d+: +(\\d+) +(\\d+) +(\\S+)");
    private static final Pattern OLD_REGION =
            Pattern.compile("### +OLD +0x(\\p{XDigit}+)-0x\\p{XDigit}+ +\\d+ +(\\d+)");

    private record Tally(long instances, long bytes) {}

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "17, -XX:+UseG1GC",
        "17, -XX:+UseG1GC -XX:-UseCompressedOops",
        "17, -XX:+UseParallelGC -XX:-UseCompressedOops -XX:-UseCompressedClassPointers",
        "17, -XX:+UseZGC",
        "17, -XX:+UseG1GC -XX:ObjectAlignmentInBytes=16",
        "25, -XX:+UseG1GC",
        "25, -XX:+UseG1GC -XX:-UseCompressedOops",
        "25, -XX:+UseG1GC -XX:+UseCompactObjectHeaders",
        "25, -XX:+UseZGC",
        "25, -XX:+UseZGC -XX:+UseCompactObjectHeaders",
        "25, -XX:+UseG1GC -XX:ObjectAlignmentInBytes=16"
    })
    void classesEqualTheJvmsHistogram(int jdk, String flags) throws Exception {
        Path dump = directory.resolve("heap.hprof");
        Map<String, Tally> expected = new TreeMap<>();
        try (var jvm = new RealJvm(jdk, "-Xmx256m -XX:MarkSweepDeadRatio=0 " + flags)) {
            Matcher row = HISTOGRAM_ROW.matcher(
                    jvm.tell("fill 120000").tell("oddities").jcmd("GC.class_histogram"));
            while (row.find()) {
                expected.put(
                        ClassNames.of(row.group(3)),
                        new Tally(Long.parseLong(row.group(1)), Long.parseLong(row.group(2))));
            }
            jvm.jcmd("GC.heap_dump", dump);
        }
        RunSummary summary = Analysis.of(dump).summary();
        Map<String, Tally> actual = summary.classes().stream()
                .collect(Collectors.toMap(RunSummary.ClassRow::name, row -> new Tally(row.instances(), row.bytes())));

        // Dead space is not the application's, though newer JVMs list it.
        expected.keySet().removeIf(name -> name.startsWith("jdk.internal.vm.Filler"));
        assertThat(summary.heap().liveBytes())
                .isCloseTo(expected.values().stream().mapToLong(Tally::bytes).sum(), withinPercentage(1));
        expected.forEach((name, tally) -> {
            Tally ours = actual.get(name);
            if (name.startsWith(Subject.class.getName())) {
                assertThat(ours).as(name).isEqualTo(tally);
            } else if (ours != null
                    && ours.instances == tally.instances
                    && !name.endsWith("[]")
                    && !name.equals("java.lang.Class")) {
                assertThat(ours.bytes).as(name).isEqualTo(tally.bytes);
            }
        });
        assertThat(summary.partial()).isFalse();
        assertThat(actual).containsKey(Subject.OnStack.class.getName());

        List<ThreadDefined> threads = Heard.from(dump).all(ThreadDefined.class);
        assertThat(threads).extracting(ThreadDefined::name).contains("main", Subject.THREAD_NAME);
        assertThat(threads)
                .filteredOn(thread ->
                        thread.stack().stream().map(StackFrame::method).anyMatch("hold"::equals))
                .hasSize(jdk >= 21 ? 101 : 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void regionsHaveTheLiveBytesThatG1Logs(int jdk) throws Exception {
        Path dump = directory.resolve("garbage.hprof");
        Path log = directory.resolve("liveness.log");
        String flags = "-Xms512m -Xmx512m -XX:+UseG1GC -XX:G1HeapRegionSize=2m -Xshare:off -XX:MarkSweepDeadRatio=0"
                + " -XX:+ExplicitGCInvokesConcurrent -Xlog:gc+liveness=trace:file=" + log;
        try (var jvm = new RealJvm(jdk, flags)) {
            // The histogram's full collection makes all objects old; nothing after it moves them.
            jvm.tell("fill 600000").jcmd("GC.class_histogram");
            jvm.tell("drop").jcmd("GC.heap_dump", "-all", dump);
            jvm.jcmd("GC.run");
        }
        String tables = Files.readString(log);
        Matcher logged = OLD_REGION.matcher(tables.substring(tables.lastIndexOf("PHASE Post-Cleanup")));
        CycleReport marking = Analysis.of(dump).markings.get(0);
        Map<Long, Long> liveByStart =
                marking.regions().stream().collect(Collectors.toMap(RegionLiveness::start, RegionLiveness::liveBytes));

        int regions = 0;
        int exact = 0;
        long liveBytes = 0;
        long errorBytes = 0;
        while (logged.find()) {
            long theirs = Long.parseLong(logged.group(2));
            long ours = liveByStart.getOrDefault(Long.parseLong(logged.group(1), 16), 0L);
            regions++;
            exact += ours == theirs ? 1 : 0;
            liveBytes += theirs;
            errorBytes += Math.abs(ours - theirs);
        }
        System.out.printf(
                "JDK %d: %d of %d old regions exact, error %d of %d bytes%n",
                jdk, exact, regions, errorBytes, liveBytes);
        assertThat(marking.heap().regionBytes()).as("the inferred region size").isEqualTo(2 << 20);
        assertThat(liveBytes).isBetween(50_000_000L, marking.heap().bytes() * 4 / 5);
        assertThat(exact).isGreaterThanOrEqualTo((regions * 9 + 9) / 10);
        assertThat(errorBytes).isLessThan(liveBytes / 1000);
    }

    @Test
    void virtualThreadsAreEitherTracedOrSaidToBeMissing() throws Exception {
        Path dump = directory.resolve("heap.hprof");
        try (var jvm = new RealJvm(21, "-Xmx64m")) {
            jvm.tell("oddities").jcmd("GC.heap_dump", dump);
        }
        Analysis analysis = Analysis.of(dump);

        assertThat(analysis.instances(Subject.OnVirtualStack.class.getName()))
                .isEqualTo(analysis.summary().partial() ? 0 : 100);
    }

    @Test
    void dumpsOfOneJvmAreOneRunInTheOrderWritten() throws Exception {
        Path first = directory.resolve("z.hprof");
        Path second = directory.resolve("a.hprof.gz");
        try (var jvm = new RealJvm(THIS_JDK, "-Xmx128m")) {
            jvm.tell("fill 1000").jcmd("GC.heap_dump", first);
            jvm.tell("fill 30000").jcmd("GC.heap_dump", "-gz=1", second);
        }
        Analysis both = Analysis.of(ReadOptions.DEFAULTS.withRegionBytes(4L << 20), second, first);

        assertThat(both.markings).hasSize(2).allMatch(marking -> marking.heap().regionBytes() == 4 << 20);
        assertThat(both.markings.get(0).heap().liveBytes())
                .isLessThan(both.markings.get(1).heap().liveBytes());
        assertThat(both.instances(Subject.Entity.class.getName())).isEqualTo(31_000);
        assertThat(both.summary().partial()).isFalse();

        byte[] packed = Files.readAllBytes(second);
        Analysis cut =
                Analysis.of(Files.write(directory.resolve("cut.gz"), Arrays.copyOf(packed, packed.length * 3 / 4)));
        assertThat(cut.summary().partial()).isTrue();
        assertThat(cut.summary().heap().liveBytes()).isNull();
        assertThat(cut.instances(Subject.Entity.class.getName())).isBetween(1L, 30_999L);
    }

    @Test
    void dumpAtOutOfMemoryNamesItsThreadAndGivesAwayNoValue() throws Exception {
        Path dump = directory.resolve("oom.hprof");
        try (var jvm = new RealJvm(THIS_JDK, "-Xmx32m -XX:+HeapDumpOnOutOfMemoryError -XX:HeapDumpPath=" + dump)) {
            jvm.tell("fill 10").tell("exhaust");
        }
        assertThat(Heard.from(dump).all(ThreadDefined.class))
                .filteredOn(ThreadDefined::outOfMemory)
                .extracting(ThreadDefined::name)
                .containsExactly("main");

        Path events = directory.resolve("events.jsonl");
        try (var writer = new JsonLinesWriter(Files.newOutputStream(events))) {
            RunFiles.read(List.of(dump), ReadOptions.DEFAULTS, writer);
        }
        assertThat(Files.readString(events)).doesNotContain(Subject.SECRET.substring(1));
        assertThat(Analysis.of(events).summary().classes())
                .isEqualTo(Analysis.of(dump).summary().classes());
    }
}
