package io.shadowheap.agent;

import static org.assertj.core.api.Assertions.assertThat;

import hosted.Holder;
import io.shadowheap.events.ClassDefined;
import io.shadowheap.events.Heartbeat;
import io.shadowheap.events.Notice;
import io.shadowheap.events.RunStarted;
import io.shadowheap.events.ThreadDefined;
import io.shadowheap.events.WalkStarted;
import io.shadowheap.events.frame.FrameFile;
import io.shadowheap.events.frame.FrameHeader;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import net.jpountz.lz4.LZ4Factory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GraphIT {
    @TempDir
    Path directory;

    private Recording recording;

    @BeforeEach
    void createRecording() throws Exception {
        recording = new Recording(directory);
    }

    @Test
    void walksFollowWhatTheApplicationHolds() throws Exception {
        try (var host = Host.start(directory, Holder.class, recording.agent())) {
            host.ask("ready");
            Replay replay = recording.afterWalks(host, 1);
            assertThat(replay.all(RunStarted.class).get(0).name()).isEqualTo("Holder");
            assertThat(replay.liveCount(Holder.Item.class)).isEqualTo(Holder.ITEMS);
            assertThat(replay.liveCount(Holder.InThreadLocal.class)).isOne();
            assertThat(replay.liveCount(Holder.InVariable.class)).isOne();
            assertThat(replay.liveCount(Holder.InSoftReference.class)).isOne();
            assertThat(replay.liveCount(Holder.InLambda.class)).isOne();
            assertThat(replay.holderOf("java.lang.ref.SoftReference")).isNotEqualTo("root");
            assertThat(replay.referentsOf(Holder.Weak.class)).isEqualTo(300);
            assertThat(replay.all(ThreadDefined.class))
                    .extracting(ThreadDefined::name)
                    .contains("main");
            assertThat(replay.all(ClassDefined.class))
                    .extracting(ClassDefined::name)
                    .noneMatch(name -> name.contains("shadowheap") || name.startsWith("org."));

            host.ask("drop a third");
            host.ask("run a task");
            recording.afterWalks(host, 3);
            assertThat(replay.liveCount(Holder.FinishedTask.class)).isZero();
            assertThat(replay.liveCount(Holder.Item.class)).isEqualTo(Holder.ITEMS / 3 * 2);
            assertThat(replay.referentsOf(Holder.Weak.class)).isEqualTo(200);
            assertThat(replay.all(WalkStarted.class))
                    .filteredOn(WalkStarted::baseline)
                    .hasSize(1);
            host.await(
                    "a site", () -> !recording.read().sitesOf(Holder.Item.class).isEmpty());
            assertThat(replay.sitesOf(Holder.Item.class))
                    .allMatch(stack -> stack.get(0).label().startsWith("hosted.Holder.main:"));
        }
        assertThat(recording.liveCountInEngine(Holder.Item.class)).isEqualTo(Holder.ITEMS / 3 * 2);
    }

    @Test
    void loaderIsHeldByItsHolderAndUnloadedOnceDropped() throws Exception {
        try (var host = Host.start(directory, Holder.class, recording.agent())) {
            host.ask("load plugin");
            Replay replay = recording.afterWalks(host, 1);
            assertThat(replay.holderOf(Holder.Plugin.class.getName())).isEqualTo("hosted.Holder.plugin");
            assertThat(replay.holderOf("hosted.Holder$PluginLoader")).isEqualTo("hosted.Holder$Plugin.<loader>");
            assertThat(replay.holderOf(Holder.BesideMissingType.class.getName()))
                    .isEqualTo("hosted.Holder$Plugin.STATE");

            host.ask("drop plugin");
            host.await("unloading", () -> host.ask("is plugin unloaded").equals("true"));
            assertThat(recording.afterWalks(host, 4).liveCount("hosted.Holder$PluginLoader"))
                    .isZero();
            assertThat(host.err()).isEmpty();
        }
    }

    @Test
    void noValueLeavesTheJvm() throws Exception {
        String marker = "Zq7MarkerXw";
        var arguments = Host.arguments(
                Holder.class,
                "-Dsecret=" + marker,
                "-XX:HeapDumpPath=" + marker,
                "-Xmx200m",
                Host.agent(recording.options("threads=redacted")));
        arguments.add(marker);
        try (var host = new Host(directory, Host.THIS_JDK, Map.of("SECRET", marker), arguments)) {
            assertThat(host.ask("secret")).isEqualTo(marker + marker);
            host.ask("collect");
            recording.afterWalks(host, 2);
            host.finish();
        }
        assertThat(recording.read().all(ThreadDefined.class))
                .isNotEmpty()
                .allMatch(thread -> thread.name().matches("thread-\\d+"));
        String sent = decompressed(recording.file);
        assertThat(sent.contains("hosted.Holder") && sent.contains("-Xmx200m")).isTrue();
        assertThat(sent.contains(marker)).as("the marker is in a frame").isFalse();
    }

    @Test
    void heapTooLargeForTheCapFallsBackToWatching() throws Exception {
        try (var host = Host.start(directory, Holder.class, Host.agent(recording.options("memory=1m")))) {
            host.await("the notice", () -> !recording.read().all(Notice.class).isEmpty());
            host.finish();
            assertThat(host.err()).hasLineCount(1).contains("watch mode");
        }
        Replay replay = recording.read();
        assertThat(replay.all(Notice.class).get(0).message()).containsPattern("more than 1 MiB.*memory=\\d+m");
        assertThat(replay.all(Heartbeat.class))
                .last()
                .extracting(Heartbeat::agentBytes)
                .isEqualTo(0L);
        assertThat(replay.walks()).isZero();
    }

    @Test
    void noWalkStartsInAFullHeap() throws Exception {
        try (var host = Host.start(directory, Holder.class, "-XX:+UseG1GC", "-Xmx96m", recording.agent())) {
            Replay replay = recording.afterWalks(host, 0);
            host.ask("fill heap");
            host.await("the notice", () -> !recording.read().all(Notice.class).isEmpty());
            int started = replay.all(WalkStarted.class).size();
            int heartbeats = replay.all(Heartbeat.class).size();
            host.await("time", () -> recording.read().all(Heartbeat.class).size() >= heartbeats + 2);
            assertThat(replay.all(Notice.class).get(0).message()).contains("90% full");
            assertThat(replay.all(WalkStarted.class)).hasSize(started);

            host.ask("empty heap");
            assertThat(recording.afterWalks(host, 0).liveCount(Holder.Item.class))
                    .isEqualTo(Holder.ITEMS);
        }
    }

    private static String decompressed(Path file) throws Exception {
        int headerBytes = 41;
        var text = new StringBuilder();
        try (InputStream in = Files.newInputStream(file)) {
            for (byte[] frame = FrameFile.read(in); frame != null; frame = FrameFile.read(in)) {
                byte[] raw = LZ4Factory.safeInstance()
                        .safeDecompressor()
                        .decompress(
                                frame,
                                headerBytes,
                                frame.length - headerBytes,
                                FrameHeader.of(frame).rawBytes());
                text.append(new String(raw, StandardCharsets.ISO_8859_1));
            }
        }
        return text.toString();
    }
}
