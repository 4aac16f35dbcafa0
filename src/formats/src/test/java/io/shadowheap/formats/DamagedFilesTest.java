package io.shadowheap.formats;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.shadowheap.formats.hprof.TestDump;
import io.shadowheap.formats.jsonl.JsonLinesTest;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Cuts and mutates valid files. Each must be analysed or refused: with no crash, hang or runaway memory. */
@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DamagedFilesTest {
    private static final int SCALE = Integer.getInteger("shadowheap.fuzz.scale", 1);
    private static final long MOST_ALLOCATED_BYTES = 256 << 20;

    @TempDir
    static Path directory;

    @BeforeAll
    static void runARealJvm() throws Exception {
        String flags = "-Xmx32m -XX:+UseG1GC -Xlog:gc*,gc+age=trace:file=" + directory.resolve("gc.log")
                + " -XX:StartFlightRecording=filename=" + directory.resolve("run.jfr");
        try (var jvm = new RealJvm(Runtime.version().feature(), flags)) {
            jvm.tell("churn").finish();
        }
        try (var jvm = new RealJvm(Runtime.version().feature(), "-Xmx32m")) {
            jvm.tell("fill 10").jcmd("GC.heap_dump", directory.resolve("heap.hprof"));
        }
    }

    @Test
    void smallDump() throws IOException {
        damage(TestDump.example(8).toBytes(), 400);
        damage(TestDump.example(4).toBytes(), 200);
    }

    @Test
    void realDump() throws IOException {
        damage(Files.readAllBytes(directory.resolve("heap.hprof")), 30);
    }

    @Test
    void recording() throws IOException {
        damage(Files.readAllBytes(directory.resolve("run.jfr")), 30);
    }

    @Test
    void gcLog() throws IOException {
        damage(Arrays.copyOf(Files.readAllBytes(directory.resolve("gc.log")), 12_000), 300);
    }

    @Test
    void jsonLines() throws IOException {
        damage(JsonLinesTest.CHAIN.getBytes(StandardCharsets.UTF_8), 400);
    }

    private static void damage(byte[] valid, int seeds) throws IOException {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Path file = directory.resolve("damaged");
        int refused = 0;
        for (int seed = 0; seed < seeds * SCALE; seed++) {
            Files.write(file, mutated(valid, new SplittableRandom(seed)));
            long allocatedBefore = threads.getCurrentThreadAllocatedBytes();
            try {
                Analysis.of(file);
            } catch (BadInputException e) {
                assertThat(e.getMessage()).startsWith("damaged: ").hasLineCount(1);
                refused++;
            } catch (RuntimeException | Error e) {
                throw new AssertionError("seed " + seed, e);
            }
            assertThat(threads.getCurrentThreadAllocatedBytes() - allocatedBefore)
                    .as("bytes allocated for seed %d", seed)
                    .isLessThan(MOST_ALLOCATED_BYTES);
        }
        assertThat(refused).as("files refused").isLessThan(seeds * SCALE);
    }

    private static byte[] mutated(byte[] valid, SplittableRandom random) {
        byte[] bytes = random.nextInt(4) == 0 ? Arrays.copyOf(valid, 1 + random.nextInt(valid.length)) : valid.clone();
        for (int left = random.nextInt(4); left > 0; left--) {
            int at = random.nextInt(bytes.length);
            int end = Math.min(bytes.length, at + 1 + random.nextInt(8));
            switch (random.nextInt(5)) {
                case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> Arrays.fill(bytes, at, end, (byte) 0);
                case 2 -> Arrays.fill(bytes, at, end, (byte) (random.nextBoolean() ? 0x7f : 0xff));
                case 3 -> Arrays.fill(bytes, at, end, (byte) '9');
                default -> System.arraycopy(valid, random.nextInt(valid.length - 8), bytes, at, end - at);
            }
        }
        return bytes;
    }
}
