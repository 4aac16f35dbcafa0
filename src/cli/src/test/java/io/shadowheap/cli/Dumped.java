package io.shadowheap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;

/** A JVM that dumps its own heap, most of which one static field holds. */
final class Dumped {
    static final long[][] BALLAST = new long[8][1 << 16];

    private Dumped() {}

    static Path to(Path file, String threadName) throws Exception {
        Path classes = Path.of(
                Dumped.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Process jvm = new ProcessBuilder(
                        Packaged.JAVA, "-cp", classes.toString(), Dumped.class.getName(), file.toString(), threadName)
                .start();
        assertThat(jvm.waitFor()).isZero();
        return file;
    }

    public static void main(String[] args) throws IOException {
        Thread.currentThread().setName(args[1]);
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(args[0], true);
    }
}
