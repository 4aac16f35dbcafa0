package io.shadowheap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotIT {
    @TempDir
    Path directory;

    @Test
    void snapshotImportsTheHeapAndLeavesNoDump() throws Exception {
        Path temp = Files.createDirectory(directory.resolve("with space"));
        Path log = directory.resolve("gc.log");
        Process jvm = new ProcessBuilder(
                        Packaged.JAVA,
                        "-Xmn8m",
                        "-Xlog:gc:file=" + log,
                        "-cp",
                        "target/test-classes",
                        Hoarder.class.getName())
                .start();
        try (var service = new Service("serve", directory)) {
            await().atMost(Service.PATIENCE)
                    .until(() -> Files.exists(log) && Files.readString(log).contains("GC(3)"));

            Packaged.run("snapshot", jvm.pid(), "--url", service.url + "/nowhere")
                    .failedInOneLine(3, "nowhere");
            assertThat(log).as("no pause without a service").content().doesNotContain("Heap Dump");

            Packaged.Outcome outcome =
                    Packaged.run("snapshot", jvm.pid(), "--name", "now", "--temp", temp, "--url", service.url);
            assertThat(outcome.succeeded()).startsWith("Imported now");
            assertThat(outcome.err()).startsWith("Dumping").contains("pauses");
            assertThat(temp).isEmptyDirectory();
            assertThat(service.get("runs/now/summary")
                            .<Integer>path("classes.find { it.name == '%s' }.instances", Hoarder.Item.class.getName()))
                    .isEqualTo(Hoarder.OBJECTS);
        } finally {
            jvm.destroyForcibly();
        }
    }

    @Test
    void processThatIsNoJvmIsLeftAlone() throws IOException {
        Process other = new ProcessBuilder("sleep", "600").start();
        try {
            Packaged.run("snapshot", other.pid()).failedInOneLine(2, "is not a JVM");
            assertThat(other.isAlive()).isTrue();
        } finally {
            other.destroy();
        }
    }
}
