package io.shadowheap.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.tools.attach.VirtualMachine;
import hosted.Churn;
import hosted.Holder;
import io.shadowheap.events.Event;
import io.shadowheap.events.Gap;
import io.shadowheap.events.JvmCollection;
import io.shadowheap.events.Notice;
import io.shadowheap.events.RunEnded;
import io.shadowheap.events.RunStarted;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LifecycleIT {
    @TempDir
    Path directory;

    @Test
    void attachesChangesOptionsAndDetaches() throws Exception {
        var first = new Recording(directory);
        var second = new Recording(directory);
        try (var host = Host.start(directory, Holder.class, "-XX:NativeMemoryTracking=summary")) {
            host.ask("ready");
            assertThat(command(host, "detach")).isEqualTo("refused the agent is not running in that JVM");
            assertThat(command(host, first.options("name=first"))).startsWith("started ");
            assertThat(first.afterWalks(host, 0).liveCount(Holder.Item.class)).isEqualTo(Holder.ITEMS);

            assertThat(command(host, "nmae=second")).startsWith("refused unknown option 'nmae'");
            first.afterWalks(host, 1);
            assertThat(command(host, second.options("name=second"))).startsWith("started ");
            assertThat(first.read().events).last().isEqualTo(new RunEnded());
            host.ask("load plugin");
            host.await(
                    "a site",
                    () -> !second.read().sitesOf(Holder.Plugin[].class).isEmpty());
            assertThat(second.read().all(RunStarted.class).get(0).name()).isEqualTo("second");

            second.afterWalks(host, 0);
            assertThat(Long.parseLong(host.ask("native KiB"))).isGreaterThan(2000);
            assertThat(host.ask("threads")).contains("shadowheap");
            assertThat(command(host, "detach")).startsWith("stopped ");
            assertThat(second.read().events).last().isEqualTo(new RunEnded());
            assertThat(host.ask("threads")).doesNotContain("shadowheap");
            assertThat(Long.parseLong(host.ask("native KiB"))).isLessThan(200);
            host.finish();
            assertThat(host.err()).doesNotContain("shadowheap:");
        }
    }

    @Test
    void mistypedOptionCostsOneLine() throws Exception {
        try (var host = Host.start(directory, Holder.class, Host.agent("kafak=localhost:1"))) {
            assertThat(host.ask("threads")).doesNotContain("shadowheap");
            host.finish();
            assertThat(host.err()).hasLineCount(1).contains("'kafak'", "kafka, kafka-config, file, name");
        }
    }

    @Test
    void failureSwitchesTheAgentOffWithOneLine() throws Exception {
        try (var host = Host.start(directory, Holder.class, Host.agent("file=no/such/folder"))) {
            host.await("the line", () -> !host.err().isEmpty());
            host.await("the threads to end", () -> !host.ask("threads").contains("shadowheap"));
            host.finish();
            assertThat(host.err()).hasLineCount(1).contains("the agent is off", "no/such/folder");
        }
    }

    @Test
    void anInterruptSwitchesTheAgentOff() throws Exception {
        var recording = new Recording(directory);
        try (var host = Host.start(directory, Holder.class, recording.agent())) {
            recording.afterWalks(host, 0);
            host.ask("interrupt the agent");
            host.await("the threads to end", () -> !host.ask("threads").contains("shadowheap"));
            host.finish();
            assertThat(host.err()).contains("the agent is off");
        }
    }

    @Test
    void runsFromToolOptionsOnARuntimeWithoutTheRecorder() throws Exception {
        assumeTrue(Files.isDirectory(Host.THIS_JDK.resolve("jmods")), "this JDK has no jmods to link");
        Path runtime = directory.resolve("runtime");
        String[] link = {"--add-modules", "java.instrument,java.management", "--output", runtime.toString()};
        assertThat(ToolProvider.findFirst("jlink").orElseThrow().run(System.out, System.err, link))
                .isZero();
        var recording = new Recording(directory);
        var arguments = Host.arguments(Churn.class, "-Xmn16m", "-Dentries=1000");
        try (var host = new Host(directory, runtime, Map.of("JAVA_TOOL_OPTIONS", recording.agent()), arguments)) {
            host.await(
                    "a site",
                    () -> !recording.read().sitesOf(Churn.Leaked.class).isEmpty());
            host.await(
                    "a collection",
                    () -> !recording.read().all(JvmCollection.class).isEmpty());
            host.finish();
            assertThat(host.err()).doesNotContain("shadowheap:");
        }
        assertThat(recording.read().all(Notice.class))
                .singleElement()
                .asString()
                .contains("jdk.jfr");
    }

    @Test
    void walksOnWhereTheRecorderCannotWrite() throws Exception {
        var recording = new Recording(directory);
        try (var host = Host.start(directory, Holder.class, "-Djava.io.tmpdir=" + recording.file, recording.agent())) {
            host.await("the notice", () -> !recording.read().all(Notice.class).isEmpty());
            host.ask("collect");
            host.await(
                    "a collection",
                    () -> !recording.read().all(JvmCollection.class).isEmpty());
            assertThat(recording.afterWalks(host, 0).liveCount(Holder.Item.class))
                    .isEqualTo(Holder.ITEMS);
        }
    }

    /** Nobody reads the pipe at first, and a large label, repeated with each baseline, fills the buffer. */
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void fullBufferLeavesAGapAndThenABaseline() throws Exception {
        Path pipe = directory.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        byte[] noise = new byte[75_000];
        new Random(1).nextBytes(noise);
        String label = "label.noise=" + Base64.getEncoder().encodeToString(noise);
        var recording = new Recording(directory);
        try (var host =
                Host.start(directory, Holder.class, Host.agent("walk=100ms,baseline=1ms,file=" + pipe + "," + label))) {
            host.await("the buffer to fill", () -> host.err().contains("buffer is full"));
            assertThat(host.ask("drop a third")).isEqualTo("done");
            new ProcessBuilder("cat", pipe.toString())
                    .redirectOutput(recording.file.toFile())
                    .start();
            host.await("the gap", () -> !recording.read().all(Gap.class).isEmpty());
            recording.afterWalks(host, 0);
            host.finish();
        }
        List<Event> events = recording.read().events;
        assertThat(events.get(events.indexOf(recording.read().all(Gap.class).get(0)) + 1))
                .isInstanceOf(RunStarted.class);
        assertThat(recording.liveCountInEngine(Holder.Item.class)).isEqualTo(Holder.ITEMS / 3 * 2);
    }

    private static String command(Host host, String options) throws Exception {
        VirtualMachine jvm = VirtualMachine.attach(String.valueOf(host.pid()));
        try {
            jvm.loadAgent(Host.AGENT.toString(), options);
            return jvm.getAgentProperties().getProperty("shadowheap.outcome");
        } finally {
            jvm.detach();
        }
    }
}
